import { Stopped } from "../../core/errors.js";
import { lazy } from "../../core/lazy.js";
import type { UnitEnding } from "../../core/run-result.js";
import { makeStep } from "../../state/step.js";
import { entryOf } from "../../state/world.js";
import { HookCache } from "../hooks/hook-cache.js";
import type { RunContext } from "../run-context.js";
import type { DueUnit } from "../select/find-due-units.js";
import { findDueUnits, findOutdatedByOwnFixes } from "../select/find-due-units.js";
import { evidenceAfterOwnFixes } from "../select/own-fixes.js";
import { onlyForgetsEditHistory, reconcile } from "../select/reconcile.js";
import type { UnitFilter } from "../select/unit-filter.js";
import type { Journal } from "../services.js";
import type { AttemptLog, RunLog } from "../summarise.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { AttemptResult } from "../unit/attempt-result.js";
import { countUnitsWaiting, findUnitsThatWaited, mostUrgentFirst } from "./backlog.js";
import { Cursor } from "./cursor.js";
import { makeWayFor, withinRoom } from "./hold-back.js";
import { Locks } from "./locks.js";
import type { QueuedUnit } from "./queue.js";
import { Queue } from "./queue.js";
import { holdsUpOthers } from "./unit-order.js";

const MOST_WORKERS = 1000;
const MOST_REJUDGING_ROUNDS = 3;
const MOST_FILLING_ROUNDS = 3;
// Bookkeeping that makes a unit due again after every attempt must not go on until the budget is spent.
const MOST_ATTEMPTS_PER_UNIT = 10;

/** An idle run does not load the code that judges and fixes. */
const loadAttempt = lazy(() => import("../unit/attempt.js"));

/** Decides which units are attempted and when, runs the attempts side by side, and accepts their steps one at a time. */
export class Scheduler {
  private readonly queue: Queue;
  private readonly locks = new Locks();
  private readonly cursor = new Cursor();
  private readonly everDue = new Set<string>();
  private readonly lastAttempts = new Map<string, AttemptLog>();
  /** The units as they were last queued, which is the order that the cursor follows. */
  private queuedInOrder: QueuedUnit[] = [];
  private notes: string[] = [];
  private failuresInARow = 0;
  private rejudging = false;
  /** Why no more units are started: a budget, a signal or too many failures. */
  private stopped?: Stopped;
  /** A worker met an error that no unit can be blamed for. */
  private crashed = false;

  constructor(
    private readonly run: RunContext,
    private readonly filter: UnitFilter,
    private readonly journal: Journal,
  ) {
    const isUnfinished = (key: string): boolean =>
      run.scope.find(key) !== undefined && holdsUpOthers(entryOf(run.world, key));
    const hasPlace = (due: DueUnit): boolean => run.room.admits(due, entryOf(run.world, due.key));
    this.queue = new Queue(run.services.instance.maxUnits, isUnfinished, hasPlace);
  }

  get hasWork(): boolean {
    return this.queue.hasReady;
  }

  get unitsWithinReach(): DueUnit[] {
    return this.queue.withinReach;
  }

  get log(): RunLog {
    const heldUp = this.queue.heldUpUnits().map(({ key, by }) => `${key} waits for ${by.join(", ")}.`);
    const { everDue, lastAttempts, stopped } = this;
    return { everDue, lastAttempts, stopped, notes: [...this.notes, ...heldUp] };
  }

  /** Runs at the start, and again whenever the task's bookkeeping may have changed its units. */
  async queueDueUnits(): Promise<{ due: DueUnit[]; queued: number }> {
    const { run, filter } = this;
    const hashes = await run.scope.hashAll(run.world.files);

    // What people have done since the last run can make units due, so it is applied first.
    const steps = await reconcile(run, hashes, filter.shard);
    const stepsCanWait = steps.every((step) => onlyForgetsEditHistory(run.world, step));
    for (const step of steps) run.accept(step);

    const { due, notes } = await findDueUnits(run, hashes, filter);
    const isIdle = stepsCanWait && due.length === 0 && this.lastAttempts.size === 0;
    if (filter.dryRun) this.journal.preview?.(steps);
    else if (steps.length > 0 && !isIdle) await this.journal.save(steps);

    this.notes = notes;
    for (const { key } of due) this.everDue.add(key);
    this.queuedInOrder = due
      .filter(({ key }) => this.mayAttempt(key))
      .map((unit) => ({ ...unit, last: this.lastAttempts.get(unit.key)?.again === "last" }));
    const queued = await mostUrgentFirst(run, this.queuedInOrder);
    this.queue.set(queued);
    run.noteQueued(queued.slice(0, run.services.instance.maxUnits).map(({ key }) => key));
    return { due, queued: queued.length - this.queue.withoutPlace.length };
  }

  /** Goes on until no queued unit can start. */
  async attemptQueuedUnits(): Promise<void> {
    const count = Math.min(this.run.services.instance.concurrency, MOST_WORKERS);
    // Every worker finishes its attempt before an error is passed on, so that no paid work is lost.
    const results = await Promise.allSettled(Array.from({ length: count }, () => this.worker()));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  /**
   * Our own fixes may have changed the evidence of units that were judged earlier in this run. Where judging them costs
   * nothing it is done now, so that the next run is idle.
   */
  async rejudgeAfterOwnFixes(): Promise<void> {
    const { run } = this;
    if (run.world.files === run.startFiles || run.dueRules.recheckAfter > 0) return;
    this.rejudging = true;
    for (let round = 0; round < MOST_REJUDGING_ROUNDS && !this.stopped; round++) {
      const judgedForFree = [...this.lastAttempts].filter(([, { ending, paid }]) => ending.kind === "judged" && !paid);
      const outdated = await findOutdatedByOwnFixes(
        run,
        judgedForFree.map(([key]) => key),
      );
      if (outdated.length === 0) return;
      this.queue.addFirst(outdated);
      await this.attemptQueuedUnits();
    }
  }

  /** A fix that failed, or a finding that closed, may have left a place for what was held back earlier in this run. */
  async fillFreePlaces(): Promise<void> {
    for (let round = 0; round < MOST_FILLING_ROUNDS && this.goesOn; round++) {
      const wentWell = ({ key }: DueUnit): boolean =>
        (this.lastAttempts.get(key)?.ending.kind ?? "judged") === "judged";
      const waited = (await findUnitsThatWaited(this.run, this.filter)).filter(wentWell);
      if (waited.length === 0) return;
      this.queue.addFirst(waited);
      if (!this.queue.hasReady) return;
      await this.attemptQueuedUnits();
    }
  }

  async recordUnitsWaiting(): Promise<void> {
    const step = countUnitsWaiting(this.run.world, this.filter, this.queue.withoutPlace);
    if (!step) return;
    this.run.accept(step);
    await this.journal.save([step]);
  }

  /** Where judging is paid for, our own fixes are no reason to judge other units again. Their evidence moves along. */
  async carryEvidenceOverOwnFixes(): Promise<void> {
    const steps = await evidenceAfterOwnFixes(this.run, this.filter.shard);
    for (const step of steps) this.run.accept(step);
    if (steps.length > 0) await this.journal.save(steps);
  }

  private get goesOn(): boolean {
    return !this.stopped && !this.crashed;
  }

  private async worker(): Promise<void> {
    const { queue } = this;
    try {
      while (this.goesOn && (queue.hasReady || queue.runningCount > 0)) {
        if (queue.hasReady) await this.run.services.inSlot(() => this.attemptNextUnit());
        else await queue.nextChange();
      }
    } catch (error) {
      if (!(error instanceof Stopped)) {
        this.crashed = true;
        throw error;
      }
      // A budget that runs out as the last unit starts has stopped nothing.
      if (queue.hasReady) this.stopped ??= error;
    }
  }

  private async attemptNextUnit(): Promise<void> {
    // Another worker may have taken the unit while this one waited for a slot.
    const next = this.goesOn ? this.queue.start() : undefined;
    if (!next) return;
    const { run } = this;
    const attempt: Attempt = { run, unit: next.unit, reason: next.reason, cache: new HookCache(run.hooks) };
    const locks = this.locks.forAttempt();
    const isAlone = (): boolean =>
      run.services.instance.concurrency === 1 || (this.queue.runningCount === 1 && !this.queue.hasReady);
    try {
      const { attemptUnit } = await loadAttempt();
      const result = await attemptUnit(attempt, locks, isAlone);
      const step = result.step && (await withinRoom(run, next, result.step, result.toFixLater));
      await this.accept(next.key, { ...result, step }, attempt.cache.paid);
    } finally {
      run.room.release(next.key);
      this.queue.finish(next.key);
      locks.release();
    }
  }

  private async accept(key: string, result: AttemptResult, paid: boolean): Promise<void> {
    const { run } = this;
    const { step, ending, judging, again, stopped } = result;
    this.stopped ??= stopped;
    // `queueDueUnits` may have run during this attempt, and queued the unit again on the strength of an earlier one.
    this.queue.remove(key);
    if (this.rejudging && !step) return;
    this.everDue.add(key);
    const count = (this.lastAttempts.get(key)?.count ?? 0) + 1;
    this.lastAttempts.set(key, { ending, paid, hidden: judging?.hiddenCount ?? 0, count, again });
    if (judging) run.noteJudged(key, judging.hash);
    for (const [other, inPassing] of result.otherJudgings ?? []) run.noteJudgedInPassing(other, inPassing);

    // A unit that used up the budget must not be first in line for ever. One that met a dead endpoint stays first.
    const cursor = step || (paid && !stopped?.failure) ? this.advanceCursor(key) : undefined;
    if (step || cursor !== undefined) {
      const withCursor = makeStep({ ...step, cursor });
      const takenBefore = run.room.taken;
      run.accept(withCursor);
      run.room.release(key);
      const makingWay = makeWayFor(run, takenBefore);
      for (const each of makingWay) run.accept(each);
      await this.journal.save([withCursor, ...makingWay]);
    }
    if (!this.rejudging || step?.commit) run.services.emit({ kind: "unit", unit: key, ending });
    this.countFailures(ending);
    if ((result.changedBookkeeping || again) && !run.services.signal.aborted) {
      await run.reopenScope();
      await this.queueDueUnits();
    }
  }

  /** What failed in this run is left for the next, however much has changed around it since. */
  private mayAttempt(key: string): boolean {
    const last = this.lastAttempts.get(key);
    if (!last) return !this.queue.isRunning(key);
    const endedClean = last.ending.kind === "judged" && last.ending.open === 0;
    return (last.again !== undefined || endedClean) && last.count < MOST_ATTEMPTS_PER_UNIT;
  }

  private advanceCursor(key: string): string | undefined {
    // Asking for some units by name is no reason for the others to lose their position.
    const usesCursor = this.run.services.instance.traits.usesCursor && this.filter.units.length === 0;
    return usesCursor ? this.cursor.advance(key, this.queuedInOrder) : undefined;
  }

  private countFailures(ending: UnitEnding): void {
    if (ending.kind === "failed" || (ending.kind === "judged" && ending.discarded)) this.failuresInARow++;
    else if (ending.kind === "judged" && ending.open === 0) this.failuresInARow = 0;
    if (this.failuresInARow < this.run.services.instance.maxFailures) return;
    this.stopped ??= new Stopped(`${this.failuresInARow} units in a row failed, so the task stopped.`, true);
  }
}
