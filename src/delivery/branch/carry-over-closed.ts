import { fileHash, hashData } from "../../core/hash.js";
import { fromTop } from "../../core/paths.js";
import { pathsOf } from "../../diff/patch.js";
import { takeBackPatches } from "../../diff/take-back.js";
import { filesAt } from "../../git/read-history.js";
import { followOwnChange } from "../../state/decisions.js";
import type { Entry } from "../../state/entry.js";
import { fixesOf, retire } from "../../state/transitions/fixes.js";
import { mergeStates } from "../../state/transitions/merge-states.js";
import { findingsOf, revision, type State, type Step, unitUpdate, type World } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
/** Marks in the journal that a closed pull request has been carried over. It may be reopened, and closed with more. */
export const closedMark = (number: number, head = ""): string => `closed-${number}-${head}`;

type Point = { commit: string; state: State };

/** A pull request that was closed unmerged: its head, and the base commit that it had last taken in. */
export type Closed = { number: number; head: Point; fork: Point };

/** The steps that give the base a closed pull request's decisions and baseline, with its new findings dismissed. */
export async function carryOver(
  site: ForgeContext,
  names: BranchNames,
  closed: Closed,
  base: World,
  journal: readonly Step[],
): Promise<Step[]> {
  const { number, head, fork } = closed;
  const merged = withQuietNights(mergeStates(fork.state, head.state, base), journal);
  const edited = await unitsEditedByPeople(site, names, closed);
  const units: Step["units"] = [];
  for (const key of new Set([...merged.units.keys(), ...base.units.keys()])) {
    const [entry = {}, old = {}] = [merged.units.get(key), base.units.get(key)];
    if (entry === old || hashData(entry) === hashData(old)) continue;
    // People take a fix by hand or by cherry-pick, and then close the pull request.
    const blob = base.files.blob(fromTop(names.root, key));
    const taken = blob !== null && fileHash(blob) === entry.baseline;
    units.push(unitUpdate(base, key, dismissNew(entry, old, { taken, edited: edited.has(key) }, number)));
  }
  const { cursor, handled = {} } = head.state.memory;
  const note = (id: string, reply: string): Step => ({ changes: [], needs: {}, units: [], comment: { id, reply } });
  return [
    { ...note(closedMark(number, head.commit), ""), units, cursor },
    ...Object.entries(handled).map(([id, reply]) => note(id, reply)),
  ];
}

/** Judgings that were never pushed because they found nothing new. Dismissing would make them stale, so they go first. */
function withQuietNights(state: State, journal: readonly Step[]): State {
  const units = new Map(state.units);
  for (const { key, was, now } of journal.flatMap((step) =>
    step.changes.length > 0 || step.comment ? [] : step.units,
  )) {
    const entry = units.get(key);
    const quiet = (now?.findings ?? []).every(({ id }) => entry?.findings?.some((finding) => finding.id === id));
    if (now && quiet && entry?.findings && revision(entry) === was) units.set(key, now);
  }
  return { units, memory: state.memory };
}

/** The units with findings whose file differs from the base's by more than our fixes. */
async function unitsEditedByPeople(
  { store }: ForgeContext,
  { root }: BranchNames,
  { head, fork }: Closed,
): Promise<Set<string>> {
  const fixes = fixesOf(retire(head.state, findingsOf(fork.state))).map(({ fix }) => fix);
  const places = findingsOf(head.state).flatMap(({ unit, path }) =>
    path === undefined ? [] : { unit, path: fromTop(root, path) },
  );
  const paths = [...places.map(({ path }) => path), ...fixes.flatMap(pathsOf)];
  const onBase = await filesAt(store, fork.commit, paths);
  let unfixed = await filesAt(store, head.commit, paths);
  for (const fix of fixes.toReversed()) unfixed = (await takeBackPatches(unfixed, fix.patches)).files;
  return new Set(places.flatMap(({ unit, path }) => (unfixed.blob(path) === onBase.blob(path) ? [] : unit)));
}

/** `old` is the unit's entry on the base, whose findings stay, as does a fix that was pushed after the closing. */
function dismissNew(
  entry: Entry,
  old: Entry,
  { taken, edited }: Record<"taken" | "edited", boolean>,
  closed: number,
): Entry {
  if (!entry.findings) return entry;
  const onBase = new Map(old.findings?.map((finding) => [finding.id, finding]));
  const fixed = entry.findings.flatMap(({ id, fix }) => (fix && !onBase.get(id)?.fix ? id : []));
  const findings = entry.findings.map((finding) => ({ ...finding, fix: onBase.get(finding.id)?.fix }));
  const unfixed = old.fixes ? old.baseline : hashWithoutFixes(entry);
  const baseline = taken ? entry.baseline : unfixed;
  // Where the unit's hash on the base is not known, the next run pins it.
  const fragment = edited && !taken ? undefined : baseline;
  const followed = followOwnChange(entry, entry.baseline, fragment);
  const dismissals = findings.filter(({ id }) => !onBase.has(id)).map((finding) => ({ finding, fragment, closed }));
  return {
    ...followed,
    baseline,
    findings: findings.filter(({ id }) => onBase.has(id)),
    dismissals: [...(followed.dismissals ?? []), ...dismissals],
    undone: [...new Set([...(entry.undone ?? []), ...fixed])].sort(),
    fixes: old.fixes,
    unfixed: undefined,
  };
}

function hashWithoutFixes({ baseline, fixes = [] }: Entry): string | undefined {
  return fixes.reduceRight(
    (hash, fix) => (hash === fix.after ? fix.before : undefined),
    baseline ?? fixes.at(-1)?.after,
  );
}
