import pLimit from "p-limit";
import { Stopped } from "../../core/errors.js";
import type { DueReason } from "../../core/run-result.js";
import { Memo } from "../hooks/hook-runner.js";
import type { Run, Turn } from "../run.js";
import { type Judged, judgeTurn, type Played, playTurn } from "../unit/attempt.js";
import { conclude } from "../unit/conclude.js";
import { fixUnit } from "../unit/fix.js";
import type { DueUnit, Queue } from "./queue.js";

export type Finished = Played & { due: DueUnit; paid: boolean };

const MOST_LANES = 1000;

/**
 * Runs turns at once, with a result that some one-at-a-time order gives. A turn is first rehearsed on the files as they
 * are when it starts. Then, while nothing else is accepted, it is played on the newest files, which costs nothing
 * unless what it read has changed.
 */
export class Lanes {
  stopped?: Stopped;
  private readonly acceptance = pLimit(1);
  /** For each file, the last turn that is fixing a unit in it. */
  private readonly fixing = new Map<string, Promise<unknown>>();
  private broken = false;

  constructor(
    private readonly run: Run,
    private readonly agenda: Queue,
    /** Called for each turn as it is accepted, before the next is. */
    private readonly onFinished: (finished: Finished) => Promise<void>,
  ) {}

  /** Gives units their turns until none on the agenda can start. */
  async take(): Promise<void> {
    const results = await Promise.allSettled(
      Array.from({ length: Math.min(this.run.services.instance.concurrency, MOST_LANES) }, () => this.lane()),
    );
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  private async lane(): Promise<void> {
    const { agenda } = this;
    const goesOn = (): boolean => !this.stopped && !this.broken;
    const takeNext = async (): Promise<void> => {
      const next = goesOn() ? agenda.start() : undefined;
      if (next) await this.turn(next).finally(() => agenda.finish(next));
    };
    try {
      while (goesOn() && (agenda.hasReady || agenda.active > 0)) {
        await (agenda.hasReady ? this.run.services.inLane(takeNext) : agenda.changed());
      }
    } catch (error) {
      this.broken ||= !(error instanceof Stopped);
      if (!(error instanceof Stopped)) throw error;
      if (agenda.hasReady) this.stopped ??= error;
    }
  }

  private async turn(due: DueUnit): Promise<void> {
    const { run } = this;
    const turn: Turn = { run, unit: due.unit, memo: new Memo(run.hooks) };
    const accept = (rehearsed?: Judged): Promise<void> =>
      this.acceptance(async () => {
        // Another unit's fix may have moved this one's decisions on.
        const stands = rehearsed?.entry === (run.world.units.get(due.key) ?? rehearsed?.entry);
        const played = await conclude(
          turn,
          due.reason,
          await playTurn(turn, due.reason, stands ? rehearsed : undefined),
        );
        this.stopped ??= played.stopped;
        await this.onFinished({ ...played, due, paid: turn.memo.paid });
      });

    // The memo keeps a hook's error, so that playing the turn meets it again and deals with it.
    const judged = await judgeTurn(turn, due.reason, run.world.files).catch(() => undefined);
    if (!judged) return accept();
    if (judged.wanted.length === 0) {
      // A turn that only reads counts as having come before the fixes accepted since. Had it been played again after
      // them, a judge that runs commands would be paid twice for nearly every unit.
      return accept(judged.judging.opaque || run.world.files === judged.judging.files ? judged : undefined);
    }

    const file = run.scope.fileOf(due.unit) ?? due.key;
    const ahead = this.fixing.get(file);
    const done = (async () => {
      // Two fixes of one file cannot both stand, so the second waits rather than be paid for twice.
      await ahead?.catch(() => {});
      // Alone, a turn needs no rehearsal, and a fix that fails `verify` is then not judged for nothing.
      const alone = run.services.instance.concurrency === 1 || (this.agenda.active === 1 && !this.agenda.hasReady);
      if (!alone && !run.fixesTakeTurns) await this.rehearseFix(turn, due.reason).catch(() => {});
      await accept();
    })();
    this.fixing.set(file, done);
    return done;
  }

  private async rehearseFix(turn: Turn, reason: DueReason): Promise<void> {
    if (await this.run.whyNoFixes(turn.unit)) return;
    const judged = await judgeTurn(turn, reason, this.run.world.files);
    if (judged.wanted.length > 0) await fixUnit(turn, { ...judged, verifying: false });
  }
}
