import { Stopped } from "../core/errors.js";
import type { TaskResult } from "../core/run-result.js";
import { progressOf } from "../state/work-list-progress.js";
import type { Step, World } from "../state/world.js";
import { Run } from "./run.js";
import { type DueUnit, Queue } from "./schedule/queue.js";
import { type Finished, Lanes } from "./schedule/scheduler.js";
import { type Selection, survey } from "./select/find-due-units.js";
import { once } from "./select/units.js";
import type { Services } from "./services.js";
import { type Figures, summarise, type Tally } from "./summarise.js";

/** Where finished steps go. */
export type Sink = {
  /** Awaited before the first unit is taken. */
  begin(): Promise<void>;
  save(steps: Step[]): Promise<void>;
};

export type Work = Figures & Pick<TaskResult, "due" | "progress"> & { failed: boolean };

const SETTLING_ROUNDS = 3;
// Bookkeeping that makes a unit due again at every turn must not go on until the budget is spent.
const MOST_TURNS = 10;

/** Judges and fixes the units that are due, and hands each step to the sink as it is accepted. */
export async function work(services: Services, start: World, selection: Selection, sink: Sink): Promise<Work> {
  const run = await Run.open(services, start);
  const shift = new Shift(run, selection, sink);
  const due = await shift.plan();
  const taken = Math.min(shift.queue.length, services.instance.maxUnits);
  services.emit({ kind: "selected", inScope: run.scope.units.length, due: due.length, taken });
  if (!selection.dryRun && shift.agenda.hasReady) {
    if (services.instance.hooks.preflight) await once(run.hooks, "preflight", run.world.files, {});
    await sink.begin();
    await shift.lanes.take();
    await shift.settle();
  }

  const figures = summarise(run, start, shift.due, shift.tallies);
  const { stopped } = shift.lanes;
  const noFixes = await run.noFixes?.catch(() => undefined);
  figures.notes.unshift(
    ...shift.notes,
    ...shift.agenda.heldUp().map(({ key, by }) => `${key} waits for ${by.join(", ")}.`),
  );
  if (run.services.instance.writes.length < services.instance.writes.length) {
    figures.notes.push(
      "No command to check a fix with was found, so findings are only reported. Set verify in the target.",
    );
  }
  if (stopped) (stopped.failure ? figures.problems : figures.notes).unshift(stopped.message);
  if (noFixes) figures.problems.push(`Findings were only reported, because ${noFixes.why}: ${noFixes.detail}`);
  return {
    ...figures,
    failed: figures.units.failed > 0 || Boolean(stopped?.failure) || Boolean(noFixes?.failure),
    due: selection.dryRun ? due.map(({ key, reason }) => ({ unit: key, reason })) : undefined,
    progress: run.world.memory.progress && progressOf(run.world),
  };
}

/** The turns of one run: which units take one, and what follows from each. */
class Shift {
  readonly agenda: Queue;
  readonly lanes: Lanes;
  readonly tallies = new Map<string, Tally>();
  readonly due = new Set<string>();
  notes: string[] = [];
  /** The units that may be taken, in key order from the cursor. */
  queue: DueUnit[] = [];
  private readonly attempted = new Set<string>();
  private passed = 0;
  private failuresInARow = 0;
  private settling = false;

  constructor(
    private readonly run: Run,
    private readonly selection: Selection,
    private readonly sink: Sink,
  ) {
    this.agenda = new Queue(run.services.instance.maxUnits, (key) => run.isUnsettled(key));
    this.lanes = new Lanes(run, this.agenda, (finished) => this.record(finished));
  }

  /** Puts the units that are due on the agenda, and gives them. */
  async plan(): Promise<DueUnit[]> {
    const { run, selection } = this;
    const { chores, due, notes, idle } = await survey(run, selection);
    const starting = this.tallies.size === 0;
    if (!selection.dryRun && chores.length > 0 && !(idle && starting)) await this.sink.save(chores);
    for (const { key } of due) this.due.add(key);
    const wanted = due.filter(({ key }) => !selection.onlyWithFindings || run.world.units.get(key)?.findings);
    if (wanted.length < due.length) {
      const { maxPending } = run.services.instance;
      notes.push(`The pull request holds maxPending (${maxPending}) findings, so other units wait for its review.`);
    }
    this.notes = notes;
    this.queue = wanted.flatMap((each) => {
      const tally = this.tallies.get(each.key);
      if (!tally) return this.agenda.isRunning(each.key) ? [] : each;
      // What failed in this run is left for the next, however much has changed around it since.
      const clean = tally.ending.kind === "judged" && tally.ending.open === 0;
      return (tally.again || clean) && tally.turns < MOST_TURNS ? { ...each, last: tally.again === "last" } : [];
    });
    this.agenda.set(this.queue);
    return due;
  }

  /**
   * Our own fixes may have changed the evidence of units judged earlier in this run. Where judging is free it is done
   * now, so that the next run is idle.
   */
  async settle(): Promise<void> {
    const { run } = this;
    if (run.world.files === run.untouched || run.today.recheckAfter > 0) return;
    this.settling = true;
    for (let round = 0; round < SETTLING_ROUNDS && !this.lanes.stopped; round++) {
      const unsettled: DueUnit[] = [];
      for (const [key, { ending, paid }] of this.tallies) {
        const [unit, entry] = [run.scope.find(key), run.world.units.get(key)];
        if (ending.kind !== "judged" || paid || !unit || !entry?.evidence) continue;
        if (await run.hooks.answers.isUnchanged(run.world.files, entry.evidence)) continue;
        if ((await run.scope.hashOf(unit, run.world.files)).hash === entry.baseline)
          unsettled.push({ key, unit, reason: "evidence" });
      }
      if (unsettled.length === 0) return;
      this.agenda.add(unsettled);
      await this.lanes.take();
    }
  }

  private async record(finished: Finished): Promise<void> {
    const { run } = this;
    const { due, step, ending, judging, paid, again, stopped } = finished;
    // Planning during this turn went by how the one before it ended, and may have listed the unit again.
    this.agenda.withdraw(due.key);
    if (this.settling && !step) return;
    const turns = (this.tallies.get(due.key)?.turns ?? 0) + 1;
    this.tallies.set(due.key, { ending, paid, hidden: judging?.hidden.length ?? 0, turns, again });
    if (judging) run.judgedAt.set(due.key, judging.hash);
    // A unit that used up the budget must not be first in line for ever. One that met a dead endpoint keeps its place.
    const cursor = step || (paid && !stopped?.failure) ? this.moveCursor(due.key) : undefined;
    if (step || cursor !== undefined) {
      const whole: Step = { changes: [], needs: {}, units: [], ...step, cursor };
      run.accept(whole);
      await this.sink.save([whole]);
    }
    if (!this.settling || step?.commit) run.services.emit({ kind: "unit", unit: due.key, ending });
    this.countFailure(finished);
    if ((finished.keptBooks || again) && !run.services.signal.aborted) {
      await run.rescope();
      await this.plan();
    }
  }

  /** The cursor passes a unit once all before it are attempted too. */
  private moveCursor(key: string): string | undefined {
    // Asking for some units by name is no reason for the others to lose their place, and a list has its own order.
    if (this.selection.units.length > 0 || this.run.services.instance.hooks.conclude) return undefined;
    const from = this.passed;
    this.attempted.add(key);
    while (this.attempted.has(this.queue[this.passed]?.key ?? "")) this.passed++;
    return this.passed > from ? this.queue[this.passed - 1]?.key : undefined;
  }

  private countFailure({ ending }: Finished): void {
    if (ending.kind === "failed" || (ending.kind === "judged" && ending.discarded)) this.failuresInARow++;
    else if (ending.kind === "judged" && ending.open === 0) this.failuresInARow = 0;
    if (this.failuresInARow < this.run.services.instance.maxFailures) return;
    this.lanes.stopped ??= new Stopped(`${this.failuresInARow} units in a row failed, so the task stopped.`, true);
  }
}
