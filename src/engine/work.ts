import pLimit from "p-limit";
import type { Stopped } from "../core/errors.js";
import { matcher } from "../core/paths.js";
import type { TaskResult, UnitEnding } from "../core/result.js";
import type { Unit } from "../core/task.js";
import { plural } from "../core/text.js";
import { findingsOf, type Step, type World } from "../core/world.js";
import { type Due, type Finished, Lanes } from "./lanes.js";
import { Run } from "./run.js";
import { fromCursor, inShard, type Shard, waitsUntil, whyDue } from "./select.js";
import type { Services } from "./services.js";
import { upkeep } from "./upkeep.js";

export type Selection = {
  /** Globs of which a unit's key or path must match one. Empty for all. */
  units: string[];
  shard?: Shard;
  /** The open pull request is full, so only units that have findings are taken. */
  onlyWithFindings: boolean;
  dryRun: boolean;
};

/** Where finished steps go. */
export type Sink = {
  /** Awaited before the first unit is taken. */ begin(): Promise<void>;
  save(steps: Step[]): Promise<void>;
};

export type Work = Pick<TaskResult, "units" | "findings" | "problems" | "notes" | "due"> & {
  discarded: number;
  failed: boolean;
};

const SETTLING_ROUNDS = 3;

/** Judges and fixes the units that are due, and hands each step to the sink as it is accepted. */
export async function work(services: Services, start: World, selection: Selection, sink: Sink): Promise<Work> {
  const run = await Run.open(services, start);
  const hashes = await hashAll(run);
  const chores = (await upkeep(run.world, run.scope, hashes, run.today)).filter(({ units }) =>
    inShard(units.at(-1)?.key ?? "", selection.shard),
  );
  for (const step of chores) run.accept(step);
  if (!selection.dryRun && chores.length > 0) await sink.save(chores);

  const notes: string[] = [];
  if (run.services.instance.writes.length < services.instance.writes.length) {
    notes.push("No command to check a fix with was found, so findings are only reported. Set verify in the target.");
  }
  const due = await selectDue(run, hashes, selection, notes);
  const queue = due
    .filter(({ key }) => !selection.onlyWithFindings || run.world.units.get(key)?.findings)
    .slice(0, services.instance.maxUnits);
  if (selection.onlyWithFindings && queue.length < due.length) {
    notes.push(
      `The pull request holds maxPending (${services.instance.maxPending}) findings, so other units wait for its review.`,
    );
  }
  services.emit({ kind: "selected", inScope: run.scope.units.length, due: due.length, taken: queue.length });

  const finished = new Map<string, Tally>();
  let stopped: Stopped | undefined;
  if (!selection.dryRun && queue.length > 0) {
    await sink.begin();
    // Asking for some units by name is no reason for the others to lose their place.
    stopped = await takeTurns(run, queue, finished, sink, selection.units.length === 0);
  }
  const summary = summarise(run, start, due.length, finished, notes);
  if (stopped) (stopped.failure ? summary.problems : summary.notes).unshift(stopped.message);
  const verifyFailure = await run.verifyFailure?.catch(() => undefined);
  if (verifyFailure)
    summary.problems.push(`Findings were only reported, because verify fails on the untouched files: ${verifyFailure}`);
  return {
    ...summary,
    failed: summary.units.failed > 0 || Boolean(stopped?.failure),
    due: selection.dryRun ? due.map(({ key, reason }) => ({ unit: key, reason })) : undefined,
  };
}

async function hashAll({ scope, world, services }: Run): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  if (scope.hashing === "blob") for (const unit of scope.units) hashes.set(unit.key, scope.blobHash(unit, world.files));
  else {
    await pLimit(services.instance.concurrency).map(scope.units, async (unit) => {
      hashes.set(unit.key, (await scope.hashOf(unit, world.files)).hash);
    });
  }
  return hashes;
}

async function selectDue(
  run: Run,
  hashes: ReadonlyMap<string, string>,
  selection: Selection,
  notes: string[],
): Promise<Due[]> {
  const { world, today, scope } = run;
  const matches = matcher(selection.units);
  const named = ({ key, path = key }: Unit): boolean => selection.units.includes(key) || matches(key) || matches(path);
  const units = selection.units.length > 0 ? scope.units.filter(named) : scope.units;
  if (units.length === 0)
    notes.push(scope.units.length === 0 ? "No unit is in scope." : `No unit matches ${selection.units.join(", ")}.`);
  const due: Due[] = [];
  let waiting = 0;
  for (const unit of units) {
    const { key } = unit;
    const [hash = "", entry] = [hashes.get(key), world.units.get(key)];
    if (!inShard(key, selection.shard)) continue;
    if (entry?.failure && waitsUntil(hash, entry, today)) {
      waiting++;
      continue;
    }
    let reason = whyDue(hash, entry, today);
    if (reason === "evidence" && (await run.hooks.answers.stands(world.files, entry?.evidence ?? {})))
      reason = undefined;
    if (entry?.unfixed && (!reason || (reason === "redo" && entry.baseline === hash))) reason = "unfinished fix";
    if (reason) due.push({ key, unit, reason });
  }
  if (waiting > 0)
    notes.push(`${plural(waiting, "unit")} failed more than once, and will be tried again after a wait or a change.`);
  return fromCursor(due, world.memory.cursor);
}

type Tally = { ending: UnitEnding; paid: boolean; hidden: number; attempted: boolean };

async function takeTurns(
  run: Run,
  queue: Due[],
  finished: Map<string, Tally>,
  sink: Sink,
  movesCursor: boolean,
): Promise<Stopped | undefined> {
  let passed = 0;
  const lanes = new Lanes(run, async ({ due, step, ending, judging, paid, stopped }: Finished) => {
    const settling = finished.has(due.key);
    if (settling && !step) return;
    // A unit that used up the budget must not be first in line for ever. One that met a dead endpoint keeps its place.
    const attempted = step !== undefined || (paid && !stopped?.failure);
    finished.set(due.key, { ending, paid, hidden: judging?.hidden.length ?? 0, attempted });
    const from = passed;
    while (finished.get(queue[passed]?.key ?? "")?.attempted) passed++;
    const cursor = movesCursor && passed > from ? queue[passed - 1]?.key : undefined;
    if (judging) run.judgedAt.set(due.key, judging.hash);
    if (step || cursor !== undefined) {
      const whole: Step = { changes: [], needs: {}, units: [], ...step, cursor };
      run.accept(whole);
      await sink.save([whole]);
    }
    if (!settling || step?.commit) run.services.emit({ kind: "unit", unit: due.key, ending });
  });
  await lanes.take(queue);

  // Our own fixes may have changed the evidence of units judged earlier in this run. Where judging is free it is done
  // now, so that the next run is idle.
  for (let round = 0; round < SETTLING_ROUNDS && !lanes.stopped && run.world.files !== run.untouched; round++) {
    const unsettled: Due[] = [];
    for (const due of queue) {
      const [tally, entry] = [finished.get(due.key), run.world.units.get(due.key)];
      if (tally?.ending.kind !== "judged" || tally.paid || !entry?.evidence || run.today.recheckAfter > 0) continue;
      if (await run.hooks.answers.stands(run.world.files, entry.evidence)) continue;
      if ((await run.scope.hashOf(due.unit, run.world.files)).hash === entry.baseline)
        unsettled.push({ ...due, reason: "evidence" });
    }
    if (unsettled.length === 0) break;
    await lanes.take(unsettled);
  }
  return lanes.stopped;
}

function summarise(
  run: Run,
  start: World,
  changed: number,
  finished: ReadonlyMap<string, Tally>,
  notes: string[],
): Omit<Work, "failed"> {
  const units = { inScope: run.scope.units.length, changed, judged: 0, failed: 0, skipped: 0, left: changed };
  const problems: string[] = [];
  let [rejected, discarded] = [0, 0];
  for (const key of [...finished.keys()].sort()) {
    const { ending, hidden } = finished.get(key) as Tally;
    if (ending.kind === "left") continue;
    units[ending.kind]++;
    units.left--;
    rejected += hidden;
    if (ending.kind === "failed") problems.push(`${key} failed: ${ending.reason}`);
    else if (ending.kind === "skipped") notes.push(`${key} was skipped: ${ending.reason}.`);
    else if (ending.discarded) discarded++;
  }
  const [before, after] = [findingsOf(start), findingsOf(run.world)];
  const [old, now] = [new Map(before.map((finding) => [finding.id, finding])), new Set(after.map(({ id }) => id))];
  const findings = {
    new: after.filter(({ id }) => !old.has(id)).length,
    alreadyOpen: after.filter(
      ({ id, unit, fix }) => old.has(id) && run.judgedAt.has(unit) && !(fix && old.get(id)?.fix),
    ).length,
    rejected,
    resolved: before.filter(({ id }) => !now.has(id)).length,
    open: after.filter(({ fix }) => !fix).length,
  };
  return { units, findings, discarded, problems, notes };
}
