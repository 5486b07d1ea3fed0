import { fromTop } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { makePatches } from "../../diff/patch.js";
import type { Instance } from "../../instance/instance.js";
import { MutableWorld } from "../../state/apply.js";
import type { Step } from "../../state/step.js";
import { makeStep, needsOf, unitUpdate } from "../../state/step.js";
import { replaceEvidence } from "../../state/transitions/attempt.js";
import type { World } from "../../state/world.js";
import { EvidenceReader, pathOfKey } from "../../workspace/evidence.js";
import { mayRestOnChange } from "./rests-on-change.js";

// Shards start from the same files, and none sees what the others change. Taken as they are, the fixes of pages that
// read each other would be stale for all but the first shard.

/**
 * One shard's steps, which all apply to `start`, made to follow the other shards' in `joined`. A fix no longer needs the
 * old version of a file that it only read, unless it may rest on what has changed there.
 */
export async function followOtherShards(
  { root }: Instance,
  start: World,
  joined: World,
  steps: readonly Step[],
): Promise<Step[]> {
  const own = new MutableWorld(start);
  const followed: Step[] = [];
  for (const step of steps) {
    const before = own.files;
    own.tryApply(step);
    const needs = { ...step.needs };
    const crossed = pathsOnlyRead(root, step).filter(
      (path) => needs[path] === start.files.blob(path) && needs[path] !== joined.files.blob(path),
    );
    const patches = crossed.length > 0 ? await makePatches(before, own.files) : [];
    for (const path of crossed) {
      const [seen, now] = [await textOf(start.files, path), await textOf(joined.files, path)];
      if (seen !== undefined && now !== undefined && !mayRestOnChange(patches, seen, now)) {
        needs[path] = joined.files.blob(path);
      }
    }
    followed.push({ ...step, needs });
  }
  return followed;
}

/** The files that a fix needs, apart from those that it changes or that hold its findings. */
function pathsOnlyRead(root: string, { changes, needs, units }: Step): string[] {
  if (changes.length === 0) return [];
  const ofUnits = units.flatMap(({ key, now }) => [key, ...(now?.findings ?? []).flatMap(({ path }) => path ?? [])]);
  const own = new Set([...changes.map(({ path }) => path), ...ofUnits.map((name) => fromTop(root, name))]);
  return Object.keys(needs).filter((path) => !own.has(path));
}

async function textOf(files: Snapshot, path: string): Promise<string | undefined> {
  return files.kind(path) === "file" ? files.textIfAny(path) : undefined;
}

/**
 * Steps that carry evidence over the other shards' fixes, as one run carries it over its own, so that they make no unit
 * due for a paid judging. `seenBy` has, for each unit that a shard updated, the files as that shard left them.
 */
export async function evidenceAfterOtherShards(
  { traits }: Instance,
  start: Snapshot,
  joined: World,
  seenBy: ReadonlyMap<string, Snapshot>,
): Promise<Step[]> {
  // This job has none of the ignored files that the shards had, so a unit that read one stays due.
  const reader = new EvidenceReader({ readIgnored: async () => undefined });
  const changed = new Set(joined.files.differences(start));
  const steps: Step[] = [];
  for (const [key, entry] of changed.size > 0 ? joined.units : []) {
    const { evidence } = entry;
    if (!evidence || !(traits.judgeTakesFocus || entry.paid)) continue;
    const seen = seenBy.get(key) ?? start;
    if ((await reader.isUnchanged(joined.files, evidence)) || !(await reader.isUnchanged(seen, evidence))) continue;
    const updated = replaceEvidence(entry, await reader.refresh(evidence, joined.files, seen));
    const paths = Object.keys(evidence).flatMap((each) => pathOfKey(each) ?? []);
    const needs = needsOf(
      joined.files,
      paths.filter((path) => changed.has(path)),
    );
    steps.push(makeStep({ needs, units: [unitUpdate(joined, key, updated)] }));
  }
  return steps;
}
