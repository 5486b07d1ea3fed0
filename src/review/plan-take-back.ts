import type { Snapshot } from "../core/snapshot.js";
import { findingsBoundTo, ownersOf } from "../diff/claims.js";
import { pathsOf } from "../diff/patch.js";
import type { Clash, TakenBack } from "../diff/take-back.js";
import type { FixRecord } from "../state/entry.js";
import { openFindings } from "../state/entry.js";
import { takeBackFix } from "../state/fix-in-files.js";
import type { State, World } from "../state/world.js";
import { entryOf, fixesOf } from "../state/world.js";

/** A fix, or the part of it that was made for some of its findings. `key` is its unit's. */
type FixPart = { key: string; fix: FixRecord; findings: string[] };

/** A part that can be taken back, with the files as they then are. */
export type TakeBack = FixPart & { files: Snapshot };

/** Later changes are in the way. `inTheWay` are the findings whose fixes `--force` would take back too, if that helps. */
export type Clashing = { kind: "clashing"; clashes: Clash[]; inTheWay: string[] };

/** Works out how to take back the fixes of the finding `id` in the unit `key`. It changes nothing. */
export async function planTakeBack(
  world: World,
  key: string,
  id: string,
  force: boolean,
): Promise<{ kind: "clear"; takeBacks: TakeBack[] } | Clashing> {
  const newestFirst = (entryOf(world, key).fixes ?? []).filter(({ findings }) => findings.includes(id)).reverse();
  const takeBacks: TakeBack[] = [];
  for (const fix of newestFirst) {
    const bound = findingsBoundTo(fix.patches, id);
    const part = { key, fix, findings: bound ? fix.findings.filter((each) => bound.has(each)) : fix.findings };
    const files = takeBacks.at(-1)?.files ?? world.files;
    const result = await takeBackPart(world, files, part);
    if (result.clashes.length === 0) {
      takeBacks.push({ ...part, files: result.files });
      continue;
    }
    const forced = await withLaterFixes(world, files, part);
    if (!forced || !force) {
      const inTheWay = forced?.slice(0, -1).flatMap(({ findings }) => findings) ?? [];
      return { kind: "clashing", clashes: result.clashes, inTheWay };
    }
    takeBacks.push(...forced);
  }
  return { kind: "clear", takeBacks };
}

/**
 * Takes back only the changes that belong to `findings`. The patch may also hold changes for findings that were taken
 * back earlier, and a newer fix may have made those again, so they must be left alone.
 *
 * A fix may also have changed the words of a finding without curing it. That finding is still open, so no command will
 * ever take that change back. It is taken back when the fix loses its last finding.
 */
function takeBackPart(state: State, files: Snapshot, { key, fix, findings }: FixPart): Promise<TakenBack> {
  const canBeParted = ownersOf(fix.patches) ?? findings.some((id) => findingsBoundTo(fix.patches, id));
  if (!canBeParted) return takeBackFix(files, fix);
  const isLastPart = findings.length >= fix.findings.length;
  const stillOpen = isLastPart ? openFindings(entryOf(state, key)).map(({ id }) => id) : [];
  return takeBackFix(files, fix, [...findings, ...stillOpen]);
}

/** The fewest later fixes that clear the way, newest first, and then the part itself. Undefined if none do. */
async function withLaterFixes(state: State, files: Snapshot, part: FixPart): Promise<TakeBack[] | undefined> {
  const tryAfter = async (later: readonly FixPart[]): Promise<TakeBack[] | undefined> => {
    const takeBacks: TakeBack[] = [];
    for (const each of [...later, part]) {
      const result = await takeBackPart(state, takeBacks.at(-1)?.files ?? files, each);
      if (result.clashes.length === 0) takeBacks.push({ ...each, files: result.files });
      else if (each === part) return undefined;
    }
    return takeBacks;
  };
  const paths = new Set(pathsOf(part.fix));
  const later = fixesOf(state)
    .filter(({ fix }) => fix.order > part.fix.order && pathsOf(fix).some((path) => paths.has(path)))
    .map(({ key, fix }) => ({ key, fix, findings: fix.findings }))
    .reverse();

  const withAll = await tryAfter(later);
  if (!withAll) return undefined;
  // Then each later fix is left out in turn, and stays out if the way is still clear.
  let fewest = withAll;
  for (const { fix } of later) {
    const others = fewest.slice(0, -1).filter((takeBack) => takeBack.fix !== fix);
    fewest = (await tryAfter(others)) ?? fewest;
  }
  return fewest;
}
