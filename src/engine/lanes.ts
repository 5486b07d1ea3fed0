import pLimit from "p-limit";
import { Stopped } from "../core/errors.js";
import type { DueReason } from "../core/result.js";
import type { Unit } from "../core/task.js";
import { fixUnit } from "./fix.js";
import { Memo } from "./hooks.js";
import type { Run, Turn } from "./run.js";
import { type Judged, judgeTurn, type Played, playTurn } from "./turn.js";

export type Due = { key: string; unit: Unit; reason: DueReason };
export type Finished = Played & { due: Due; paid: boolean };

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
  private active = 0;

  constructor(
    private readonly run: Run,
    /** Called for each turn as it is accepted, before the next is. */
    private readonly onFinished: (finished: Finished) => Promise<void>,
  ) {}

  async take(queue: readonly Due[]): Promise<void> {
    const waiting = queue.toReversed();
    const lane = async (): Promise<void> => {
      this.active++;
      try {
        while (waiting.length > 0 && !this.stopped) {
          await this.run.services.inLane(async () => {
            const next = this.stopped ? undefined : waiting.pop();
            if (next) await this.turn(next);
          });
        }
      } catch (error) {
        if (!(error instanceof Stopped)) {
          waiting.length = 0;
          throw error;
        }
        if (waiting.length > 0) this.stopped ??= error;
      } finally {
        this.active--;
      }
    };
    const count = Math.min(this.run.services.instance.concurrency, queue.length);
    const results = await Promise.allSettled(Array.from({ length: count }, lane));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  private async turn(due: Due): Promise<void> {
    const { run } = this;
    const turn: Turn = { run, unit: due.unit, memo: new Memo(run.hooks) };
    const accept = (rehearsed?: Judged): Promise<void> =>
      this.acceptance(async () => {
        // Another unit's fix may have moved this one's decisions on.
        const stands = rehearsed?.entry === (run.world.units.get(due.key) ?? rehearsed?.entry);
        const played = await playTurn(turn, due.reason, stands ? rehearsed : undefined);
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
      if (this.active > 1 && !run.fixesTakeTurns) await this.rehearseFix(turn, due.reason).catch(() => {});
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
