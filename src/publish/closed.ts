import type { Entry } from "../core/entry.js";
import { hashData } from "../core/hash.js";
import { fromTop } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import { findingsOf, type State, type Step, update } from "../core/world.js";
import { followOwnChange } from "../state/decisions.js";
import { fixesOf, retire } from "../state/fixes.js";
import { mergeStates } from "../state/merge.js";
import { revert } from "../state/revert.js";

/** Marks in the journal that a closed pull request has been carried over. */
export const closedMark = (number: number): string => `closed-${number}`;

export type Closed = {
  number: number;
  root: string;
  /** The pull request's head, and the base commit that it had last taken in. */
  head: State & { files: Snapshot };
  ancestor: State & { files: Snapshot };
};

/** The step that gives the base a closed pull request's decisions and baseline, with its new findings dismissed. */
export async function carryOver(closed: Closed, base: State, journal: readonly Step[]): Promise<Step> {
  const { head, ancestor, root } = closed;
  const merged = retire(mergeStates(ancestor, head, base), findingsOf(base));
  let unfixed = head.files;
  for (const { fix } of fixesOf(merged).toReversed()) unfixed = (await revert(unfixed, fix.patches)).files;
  const judgedSince = new Map(
    journal.flatMap(({ units }) => units.map(({ key, now }) => [key, now?.baseline] as const)),
  );

  const units: Step["units"] = [];
  for (const key of new Set([...merged.units.keys(), ...base.units.keys()])) {
    const [entry = {}, old] = [merged.units.get(key), base.units.get(key)];
    if (hashData(entry) === hashData(old ?? {})) continue;
    const paths = entry.findings?.flatMap(({ path }) => (path === undefined ? [] : fromTop(root, path))) ?? [];
    // Where a person's commit or a quiet night has moved the unit on, its hash on the base is left for the next run to pin.
    const known =
      paths.every((path) => unfixed.blob(path) === ancestor.files.blob(path)) &&
      (judgedSince.get(key) ?? entry.baseline) === entry.baseline;
    units.push(update(base, key, dismissNew(entry, old, known ? hashWithoutFixes(entry) : undefined, closed.number)));
  }
  return {
    changes: [],
    needs: {},
    units,
    cursor: head.memory.cursor,
    comment: { id: closedMark(closed.number), reply: "" },
  };
}

function hashWithoutFixes({ baseline, fixes = [] }: Entry): string | undefined {
  return fixes.reduceRight(
    (hash, fix) => (hash === fix.after ? fix.before : undefined),
    baseline ?? fixes.at(-1)?.after,
  );
}

function dismissNew(entry: Entry, old: Entry | undefined, hash: string | undefined, closed: number): Entry {
  if (!entry.findings) return entry;
  const onBase = new Set(old?.findings?.map(({ id }) => id));
  const fixed = entry.findings.flatMap(({ id, fix }) => (fix ? id : []));
  const findings = entry.findings.map((finding) => ({ ...finding, fix: undefined }));
  const followed = followOwnChange(entry, entry.baseline, hash);
  const dismissals = findings
    .filter(({ id }) => !onBase.has(id))
    .map((finding) => ({ finding, fragment: hash, closed }));
  return {
    ...followed,
    baseline: hash,
    findings: findings.filter(({ id }) => onBase.has(id)),
    dismissals: [...(followed.dismissals ?? []), ...dismissals],
    undone: [...new Set([...(entry.undone ?? []), ...fixed])].sort(),
    fixes: undefined,
    unfixed: undefined,
  };
}
