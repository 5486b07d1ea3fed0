// Decides which attempts may go on as the budget runs low, so that it is spent on finishing some and not on starting
// all. Every amount here is a fraction of the run's budget.

/** An attempt that is dearer than any that has finished is expected to cost this many times what it has so far. */
const GROWTH = 3;
const MOST_COSTS_KEPT = 50;

export type PacedAttempt = {
  /** When its first conversation started, from `performance.now()`. */
  began: number;
  spent: number;
  /** About what its first request costs, which is all there is to go by until that is answered. */
  firstRequest: number;
  openConversations: number;
  /** Each lets one of its conversations take a turn. */
  waiting: (() => void)[];
};

/** One task's attempts that use the model. */
export class PacedTask {
  /** Oldest first. */
  readonly underWay = new Set<PacedAttempt>();
  private finishedCosts: number[] = [];

  constructor(
    /** What the task may still spend. */
    readonly left: () => number,
  ) {}

  get hasFinishedOne(): boolean {
    return this.finishedCosts.length > 0;
  }

  /** What a finished attempt has cost on average, or 0 if there is none. */
  get usualCost(): number {
    return mean(this.finishedCosts) ?? 0;
  }

  /** Cheap attempts finish first, so only those that cost at least as much say what this one will. */
  expectedCost({ spent, firstRequest }: PacedAttempt): number {
    const atLeast = Math.max(spent, firstRequest);
    return mean(this.finishedCosts.filter((cost) => cost >= atLeast)) ?? GROWTH * atLeast;
  }

  end(attempt: PacedAttempt, { finished }: { finished: boolean }): void {
    this.underWay.delete(attempt);
    if (finished) this.finishedCosts = [...this.finishedCosts, attempt.spent].slice(-MOST_COSTS_KEPT);
  }
}

/** The attempts that may take a turn: those for which enough is left once all before them in line have finished. */
export function attemptsToGoOn(tasks: readonly PacedTask[]): PacedAttempt[] {
  const line = tasks.flatMap(placesInLine).sort(byPriority);
  const chosen: PacedAttempt[] = [];
  let needed = 0;
  for (const [index, { attempt, stillNeeds, left }] of line.entries()) {
    needed += stillNeeds;
    if (attempt.waiting.length > 0 && (index === 0 || needed <= left)) chosen.push(attempt);
  }
  if (chosen.length > 0 || line.some(({ attempt }) => isConversing(attempt))) return chosen;
  // An attempt that is in no conversation may be waiting for a lock that a later one holds, so nobody waits for it.
  const next = line.find(({ attempt }) => attempt.waiting.length > 0);
  return next ? [next.attempt] : [];
}

type PlaceInLine = { attempt: PacedAttempt; stillNeeds: number; left: number; isTasksFirst: boolean };

function placesInLine(task: PacedTask): PlaceInLine[] {
  if (task.underWay.size === 0) return [];
  const left = task.left();
  return [...task.underWay].map((attempt, index) => ({
    attempt,
    stillNeeds: task.expectedCost(attempt) - attempt.spent,
    left,
    isTasksFirst: index === 0 && !task.hasFinishedOne,
  }));
}

/** The oldest has the most to lose. But each task gets one unit, even if another took every slot before it. */
function byPriority(a: PlaceInLine, b: PlaceInLine): number {
  return Number(b.isTasksFirst) - Number(a.isTasksFirst) || a.attempt.began - b.attempt.began;
}

function isConversing({ openConversations, waiting }: PacedAttempt): boolean {
  return openConversations > 0 && waiting.length === 0;
}

function mean(values: readonly number[]): number | undefined {
  return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : undefined;
}
