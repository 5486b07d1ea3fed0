import { fullHash } from "../core/hash.js";
import type { OpenFinding } from "../core/open-finding.js";
import { fromTop } from "../core/paths.js";
import type { State } from "../state/world.js";
import type { Verb } from "./carry-out.js";

/** A finding that a reviewer can answer. Its id always names it, and `standing` says what else does. */
export type Candidate = {
  finding: OpenFinding;
  /** `all` names those under review, and a unit's key the older ones too. The reviewer is not looking at the rest. */
  standing: "under review" | "older" | "dismissed" | "out of sight";
  /** Its target's root. */
  root: string;
};

export type Resolved = { findings: OpenFinding[] } | { problem: string };

const ID = /^[0-9a-f]{6,64}$/i;

/** A reference as people paste it: in brackets, backticks or quotes, or with a comma after it. */
export function bareReference(reference: string): string {
  const id = reference.replace(/^[`[("'“<*#\s]+|[`\])"'”>*,:;.\s]+$/g, "");
  return ID.test(id) || /^all$/i.test(id) ? id.toLowerCase() : reference.replace(/^([`"'])(.*)\1[,:]?$/, "$2");
}

export function looksLikeId(reference: string): boolean {
  return ID.test(bareReference(reference));
}

/** A unit's key or path, `all`, or any unique prefix, of 6 digits or more, of a finding's full hash. */
export function resolveReference(
  verb: Verb,
  reference: string,
  candidates: readonly Candidate[],
  states: readonly State[],
): Resolved {
  const name = bareReference(reference);
  const named = inUnit(reference, candidates);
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
  const decisions = states.flatMap(({ units }) => [...units.values()].flatMap((entry) => entry.decisions ?? []));
  const decision = decisions.find(({ finding }) => finding?.startsWith(name.slice(0, 12)));
  return {
    problem: decision
      ? `\`${name}\` is already rejected. To undo that, delete \`decisions/${decision.file}\` from the task's state.`
      : `No finding has the id \`${name}\`. It may have closed since.`,
  };
}

/** The candidates of the unit or file with this name, or else of the only unit whose key ends in it, in any letter case. */
function inUnit(reference: string, candidates: readonly Candidate[]): Candidate[] {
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

/** What the reviewer is not looking at is meant only where the unit has nothing else. */
function meantAmong(verb: Verb, candidates: readonly Candidate[]): OpenFinding[] {
  const shown = having(candidates, "under review", "older", ...(verb === "redo" ? (["dismissed"] as const) : []));
  return shown.length > 0 ? shown : having(candidates, "dismissed", "out of sight");
}

function everything(verb: Verb, candidates: readonly Candidate[]): Resolved {
  const underReview = having(candidates, "under review");
  const findings = underReview.length === 0 && verb === "redo" ? having(candidates, "dismissed") : underReview;
  if (findings.length > 0) return { findings };
  const others = candidates.length > 0 ? " Name an older, merged or dismissed one by its id or its unit." : "";
  return { problem: `No finding is waiting for review.${others}` };
}

function having(candidates: readonly Candidate[], ...standings: Candidate["standing"][]): OpenFinding[] {
  return candidates.flatMap(({ finding, standing }) => (standings.includes(standing) ? finding : []));
}
