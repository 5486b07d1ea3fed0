import { fullHash } from "../core/hash.js";
import { fromTop } from "../core/paths.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { State } from "../state/world.js";
import { decisionsOf } from "../state/world.js";
import type { Verb } from "./command.js";
/** A finding that a reviewer can answer. Its id always names it. Whether `all` or its unit does too depends on its `status`. */
export type Candidate = {
  finding: StoredFinding;
  /**
   * `all` means those "under review", which the pull request lists. A unit's key also means its "older" ones, which the
   * base has already. The reviewer cannot see the others, so they are meant only where the unit has nothing else.
   */
  status: "under review" | "older" | "dismissed" | "out of sight";
  /** Its target's root. */
  root: string;
};

export type Resolved = { findings: StoredFinding[] } | { problem: string };

const ID = /^[0-9a-f]{6,64}$/i;

/** A reference as people paste it: in brackets, backticks or quotes, or with a comma after it. */
export function bareReference(reference: string): string {
  const id = reference.replace(/^[`[("'“<*#\s]+|[`\])"'”>*,:;.\s]+$/g, "");
  return ID.test(id) || /^all$/i.test(id) ? id.toLowerCase() : reference.replace(/^([`"'])(.*)\1[,:]?$/, "$2");
}

export function looksLikeId(reference: string): boolean {
  return ID.test(bareReference(reference));
}

/** The findings that a reviewer means by a unit's key or path, by `all`, or by 6 digits or more of an id. */
export function resolveReference(
  verb: Verb,
  reference: string,
  candidates: readonly Candidate[],
  states: readonly State[],
): Resolved {
  const name = bareReference(reference);
  const named = candidatesInUnit(reference, candidates);
  if (named.length > 0) return { findings: meantAmong(verb, named) };
  if (name === "all") return everything(verb, candidates);
  if (!ID.test(name)) {
    const short = /^[0-9a-f]{1,5}$/.test(name) ? " An id needs 6 digits or more." : "";
    return { problem: `\`${name}\` is neither a finding's id nor a unit that has findings.${short}` };
  }
  const matching = candidates
    .map(({ finding }) => finding)
    .filter(({ id, fingerprint }) => id.startsWith(name) || fullHash(fingerprint).startsWith(name));
  if (matching.length === 1) return { findings: matching };
  if (matching.length > 1) {
    const choices = matching.map(({ id, unit }) => `\`${id}\` in \`${unit}\``).join(" or ");
    // Two targets with a task and a path in common give the same id.
    const alike = new Set(matching.map(({ id }) => id)).size === 1;
    return { problem: `\`${name}\` could mean ${choices}. ${alike ? "Choose with --target." : "Give more digits."}` };
  }
  const decisions = states.flatMap(decisionsOf);
  const decision = decisions.find(({ finding }) => finding?.startsWith(name.slice(0, 12)));
  return {
    problem: decision
      ? `\`${name}\` is already rejected. To undo that, delete \`decisions/${decision.file}\` from the task's state.`
      : `No finding has the id \`${name}\`. It may have closed since.`,
  };
}

/** The candidates of the unit or file with this name, or else of the only unit whose key ends in it, in any letter case. */
function candidatesInUnit(reference: string, candidates: readonly Candidate[]): Candidate[] {
  const plain = bareReference(reference.replace(/[,:.]$/, ""))
    .replaceAll("\\", "/")
    .replace(/^\.\//, "");
  for (const key of [reference, bareReference(reference), plain]) {
    const exact = candidates.filter(
      ({ finding: { unit, path }, root }) =>
        unit === key || (path !== undefined && [path, fromTop(root, path)].includes(key)),
    );
    if (exact.length > 0) return exact;
  }
  if (plain === "all" || ID.test(plain)) return [];
  const loose = candidates.filter(({ finding }) =>
    `/${finding.unit}`.toLowerCase().endsWith(`/${plain.toLowerCase()}`),
  );
  return new Set(loose.map(({ finding }) => finding.unit)).size === 1 ? loose : [];
}

function meantAmong(verb: Verb, candidates: readonly Candidate[]): StoredFinding[] {
  const shown = withStatus(candidates, "under review", "older", ...(verb === "redo" ? (["dismissed"] as const) : []));
  return shown.length > 0 ? shown : withStatus(candidates, "dismissed", "out of sight");
}

function everything(verb: Verb, candidates: readonly Candidate[]): Resolved {
  const underReview = withStatus(candidates, "under review");
  const findings = underReview.length === 0 && verb === "redo" ? withStatus(candidates, "dismissed") : underReview;
  if (findings.length > 0) return { findings };
  const others = candidates.length > 0 ? " Name an older, merged or dismissed one by its id or its unit." : "";
  return { problem: `No finding is waiting for review.${others}` };
}

function withStatus(candidates: readonly Candidate[], ...statuses: Candidate["status"][]): StoredFinding[] {
  return candidates.filter(({ status }) => statuses.includes(status)).map(({ finding }) => finding);
}
