import type { StoredFinding } from "../core/stored-finding.js";
import { plural } from "../core/text.js";
import { code, prose } from "./escape.js";

const FILES_SHOWN = 10;

/** What is said of a fix, each as Markdown: the other files that it changes, what its proof shows, and what was run. */
type Facts = { changes: string; says: string; ran: string };

export type Shared = Partial<Facts>;

/** A finding's lines about its fix, without what stands above it already. */
export function describeFix(finding: StoredFinding, above: Shared = {}): string[] {
  return linesOf(without(factsOf(finding), above), "Proof");
}

/** What several fixes have in common is said once. `lines` say what is not in `above`, and `all` includes that. */
export function sharedBy(findings: readonly StoredFinding[], above: Shared = {}): { lines: string[]; all: Shared } {
  const [first, ...others] = findings.map(factsOf);
  if (!first || others.length === 0) return { lines: [], all: above };
  const common = (name: keyof Facts): string => (others.every((each) => each[name] === first[name]) ? first[name] : "");
  const all = { changes: common("changes"), says: common("says"), ran: common("ran") };
  return { lines: linesOf(without(all, above), "Proof of each"), all };
}

function factsOf({ path, fix }: StoredFinding): Facts {
  const elsewhere = (fix?.files ?? []).filter((file) => file !== path).map((file) => code(file));
  const { says = "", command, result } = fix?.proof ?? {};
  return {
    changes: firstFew(elsewhere, FILES_SHOWN, "more file"),
    says: prose(says),
    ran: command ? `${code(command)}${result ? ` → ${code(result)}` : ""}` : "",
  };
}

function without({ changes, says, ran }: Facts, above: Shared): Facts {
  return { changes: above.changes ? "" : changes, says: above.says ? "" : says, ran: above.ran ? "" : ran };
}

function linesOf({ changes, says, ran }: Facts, label: string): string[] {
  const proof = says ? `**${label}:** ${says} ${ran}`.trimEnd() : ran && `**Ran** ${ran}`;
  return [changes && `**Changes** ${changes}`, proof].filter(Boolean);
}

export function firstFew(items: readonly string[], count: number, others: string): string {
  const rest = items.length > count ? [`and ${plural(items.length - count, others)}`] : [];
  return [...items.slice(0, count), ...rest].join(", ");
}
