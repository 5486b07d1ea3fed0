import { fullHash } from "../core/hash.js";
import { nearest } from "../core/nearest.js";
import { fromTop } from "../core/paths.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { waitingFindingsOf } from "../state/waiting.js";
import type { State } from "../state/world.js";
import { decisionsOf } from "../state/world.js";
import type { Verb } from "./command.js";
import { bareGlob, globTest } from "./patterns.js";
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

/** The findings that a reviewer means by a unit's key or path, `all`, a rule, a glob, or 6 digits or more of an id. */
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
  if (!ID.test(name) || namesRule(reference, candidates)) return resolvePattern(verb, reference, candidates);
  const hasId = ({ id, fingerprint }: StoredFinding): boolean =>
    id.startsWith(name) || fullHash(fingerprint).startsWith(name);
  const listed = candidates.map(({ finding }) => finding).filter(hasId);
  const matching = listed.length > 0 ? listed : states.flatMap(waitingFindingsOf).filter(hasId);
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

/** What a command's references mean together. Beside paths or globs, a rule means its findings in those. */
export function resolveTogether(
  references: readonly string[],
  resolve: (reference: string) => Resolved,
  candidates: readonly Candidate[],
): Resolved[] {
  const rules = references.filter((reference) => namesRule(reference, candidates));
  const places = references.filter((reference) => !rules.includes(reference) && !looksLikeId(reference));
  if (rules.length === 0 || places.length === 0) return references.map(resolve);
  const names = rules.map(bareGlob);
  return references
    .filter((reference) => !rules.includes(reference))
    .map((reference) => {
      const resolved = resolve(reference);
      if ("problem" in resolved || !places.includes(reference)) return resolved;
      const findings = resolved.findings.filter(({ ruleId }) => names.includes(ruleId));
      if (findings.length > 0) return { findings };
      return { problem: `\`${bareGlob(reference)}\` has no finding of \`${names.join("` or `")}\`.` };
    });
}

/** Whether a reference can only be a rule or a glob. */
export function isPattern(reference: string, candidates: readonly Candidate[]): boolean {
  if (namesRule(reference, candidates)) return true;
  return !looksLikeId(reference) && candidatesInUnit(reference, candidates).length === 0;
}

/** Only in the rule's own letter case, since "typo" is more likely the first word of a reason. */
export function namesRule(reference: string, candidates: readonly Candidate[]): boolean {
  const name = bareGlob(reference);
  return candidates.some(({ finding }) => finding.ruleId === name);
}

/** A rule or a glob covers only what the reviewer can see. */
function resolvePattern(verb: Verb, reference: string, candidates: readonly Candidate[]): Resolved {
  const name = bareGlob(reference);
  const matches = namesRule(reference, candidates) ? ({ ruleId }: StoredFinding) => ruleId === name : globTest(name);
  const matching = candidates.filter(({ finding, root }) => matches(finding, root));
  const findings = shownAmong(verb, matching);
  if (findings.length > 0) return { findings };
  if (matching.length > 0) return { problem: `No finding of \`${name}\` is waiting for review.` };
  const rule = nearest(name, [...new Set(candidates.map(({ finding }) => finding.ruleId))]);
  const short = /^[0-9a-f]{1,5}$/.test(bareReference(reference)) ? " An id needs 6 digits or more." : "";
  const hint = short || (rule ? ` Did you mean \`${rule}\`?` : "");
  return {
    problem: `\`${bareReference(reference)}\` is neither a finding's id nor a unit that has findings, nor their rule or a glob for them.${hint}`,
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
  const shown = shownAmong(verb, candidates);
  return shown.length > 0 ? shown : withStatus(candidates, "dismissed", "out of sight");
}

function shownAmong(verb: Verb, candidates: readonly Candidate[]): StoredFinding[] {
  return withStatus(candidates, "under review", "older", ...(verb === "redo" ? (["dismissed"] as const) : []));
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
