import type { OpenFinding } from "../core/entry.js";
import { fullHash } from "../core/hash.js";
import type { State } from "../core/world.js";

/** A finding that a reviewer can answer. */
export type Candidate = { finding: OpenFinding /** Whether `all` includes it. */; underReview: boolean };

export type Resolved = { findings: OpenFinding[] } | { problem: string };

const ID = /^[0-9a-f]{6,64}$/i;

/** A reference as people paste it: in brackets, backticks or quotes, or with a comma after it. */
export function bare(reference: string): string {
  const id = reference.replace(/^[`[("'“<*#\s]+|[`\])"'”>*,:;.\s]+$/g, "");
  return ID.test(id) || /^all$/i.test(id) ? id.toLowerCase() : reference.replace(/^([`"'])(.*)\1[,:]?$/, "$2");
}

export function looksLikeId(reference: string): boolean {
  return ID.test(bare(reference));
}

/** A unit's key or path, `all`, or any unique prefix, of 6 digits or more, of a finding's full hash. */
export function resolve(reference: string, candidates: readonly Candidate[], states: readonly State[]): Resolved {
  const name = bare(reference);
  const all = candidates.map(({ finding }) => finding);
  for (const key of [reference, name, name.replace(/^\.\/|[,:]$/g, "")]) {
    const inUnit = all.filter(({ unit, path }) => unit === key || path === key);
    if (inUnit.length > 0) return { findings: inUnit };
  }
  if (name === "all") {
    const findings = candidates.flatMap(({ finding, underReview }) => (underReview ? finding : []));
    return findings.length > 0 ? { findings } : { problem: "There is no finding to answer." };
  }
  if (!ID.test(name)) {
    const short = /^[0-9a-f]{1,5}$/i.test(name) ? " An id needs 6 digits or more." : "";
    return { problem: `\`${name}\` is neither a finding's id nor a unit that has findings.${short}` };
  }
  const matching = all.filter(({ id, fingerprint }) => id.startsWith(name) || fullHash(fingerprint).startsWith(name));
  if (matching.length === 1) return { findings: matching };
  if (matching.length > 1) {
    return {
      problem: `\`${name}\` could mean ${matching.map(({ id, unit }) => `\`${id}\` in \`${unit}\``).join(" or ")}. Give more digits.`,
    };
  }
  const decisions = states.flatMap(({ units }) => [...units.values()].flatMap((entry) => entry.decisions ?? []));
  const decision = decisions.find(({ finding }) => finding?.startsWith(name.slice(0, 12)));
  return {
    problem: decision
      ? `\`${name}\` is already rejected. To undo that, delete \`decisions/${decision.file}\` from the task's state.`
      : `No finding has the id \`${name}\`. It may have closed since.`,
  };
}
