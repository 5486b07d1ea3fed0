import type { Unit } from "../../api/task.js";
import { matcher } from "../../core/globs.js";
import type { DueReason } from "../../core/run-result.js";
import type { SortedMap } from "../../core/sorted-map.js";
import { plural } from "../../core/text.js";
import { ANY_RULE } from "../../state/entry.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import { fromCursor } from "../schedule/cursor.js";
import { notesOnMutes } from "./check-decisions.js";
import type { UnitFilter } from "./unit-filter.js";
import { isInShard } from "./unit-filter.js";
import { isSkipped, isWaitingAfterFailures, whyDue, withOwedFix } from "./why-due.js";

export type DueUnit = {
  key: string;
  unit: Unit;
  reason: DueReason;
  /** It is due for a recent change. Only worked out where findings compete for places in the pull request. */
  isRecent?: boolean;
};

export type DueUnits = {
  /** In key order, starting after the cursor. */
  due: DueUnit[];
  /** Why there may be fewer than the user expects. */
  notes: string[];
};

/** Changes nothing. */
export async function findDueUnits(run: RunContext, hashes: SortedMap<string>, filter: UnitFilter): Promise<DueUnits> {
  const { world, scope, dueRules, room } = run;
  const { traits, writes, root } = run.services.instance;
  const { units: globs, onlyIn, shard } = filter;
  const notes = notesOnMutes(world, root, scope.units);
  const named = unitsNamedBy(globs, scope.units);
  if (scope.units.length === 0 && !world.memory.progress) notes.push(await noteOnEmptyScope(run));
  else if (named.length === 0 && globs.length > 0) notes.push(`No unit matches ${globs.join(", ")}.`);

  const due: DueUnit[] = [];
  let waiting = 0;
  for (const unit of named) {
    const { key } = unit;
    if (!isInShard(scope.shardKeyOf(key), shard, traits) || (onlyIn && !onlyIn.has(scope.fileOf(unit) ?? ""))) continue;
    if (run.mutes.covering(unit, ANY_RULE)) continue;
    const hash = hashes.get(key) ?? "";
    const entry = entryOf(world, key);
    if (isWaitingAfterFailures(hash, entry, dueRules)) {
      waiting++;
      continue;
    }
    if (isSkipped(hash, entry, dueRules)) continue;
    let reason = whyDue(hash, entry, dueRules);
    if (reason === "evidence" && (await run.hooks.evidence.isUnchanged(world.files, entry.evidence ?? {}))) {
      reason = undefined;
    }
    reason = withOwedFix(reason, hash, entry, writes.length > 0);
    if (!reason && entry.waiting && room.admits({ reason: "waited" }, entry)) reason = "waited";
    if (reason) due.push({ key, unit, reason });
  }
  if (waiting > 0) {
    notes.push(`${plural(waiting, "unit")} failed more than once, and will be tried again after a wait or a change.`);
  }
  return { due: fromCursor(due, world.memory.cursor), notes };
}

/** Of these units, the ones that this run judged before one of its own fixes changed their evidence. */
export async function findOutdatedByOwnFixes(run: RunContext, keys: readonly string[]): Promise<DueUnit[]> {
  const { world, scope, hooks } = run;
  const outdated: DueUnit[] = [];
  for (const key of keys) {
    const unit = scope.find(key);
    const { evidence, baseline } = entryOf(world, key);
    if (!unit || !evidence || (await hooks.evidence.isUnchanged(world.files, evidence))) continue;
    if ((await scope.hashOf(unit, world.files)).hash === baseline) outdated.push({ key, unit, reason: "evidence" });
  }
  return outdated;
}

async function noteOnEmptyScope({ services, world }: RunContext): Promise<string> {
  const [notBuilt] = await services.workspace.notBuiltAmong(world.files);
  const advice = notBuilt ? ` Git ignores ${notBuilt}, and no file there matches: build it before the run.` : "";
  return `No unit is in scope.${advice}`;
}

function unitsNamedBy(globs: readonly string[], units: readonly Unit[]): readonly Unit[] {
  if (globs.length === 0) return units;
  const matches = matcher(globs);
  return units.filter(({ key, path = key }) => globs.includes(key) || matches(key) || matches(path));
}
