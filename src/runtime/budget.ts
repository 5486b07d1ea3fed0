import { AsyncLocalStorage } from "node:async_hooks";
import { Stopped } from "../core/errors.js";
import { plural } from "../core/text.js";
import { addToUsage, type ConversationStart, type Meter, type Pace, type Usage } from "../core/usage.js";
import { attemptsToGoOn, type PacedAttempt, PacedTask } from "./pacing.js";

export type Limits = { tokens: number; cost: number };

/** One of the run's budgets: its option, and its size in words. */
export type NamedLimit = { option: "max-tokens" | "max-cost" | "max-minutes"; size: string };

/** What a task got for its part of the budget. */
export type Results = {
  /** Attempts that used the model, and were not cut short. */
  finished: number;
  /** Attempts that used the model, and were. */
  cutShort: { unit?: string; usage: Usage }[];
  /** The units whose conversations were told to answer before they were ready. */
  hurried: Set<string>;
  stoppedBy?: NamedLimit;
};

/** One task's account. */
export type Account = Meter & {
  readonly usage: Usage;
  readonly results: Results;
  /** Call when the task begins. */
  open(): void;
  /** Awaited before each unit. Over its share, a task waits to see whether the others leave something. */
  mayTakeUnit(): Promise<void>;
  /** Runs an attempt, and counts every request that is made within it as that attempt's. */
  follow(attempt: () => Promise<void>): Promise<void>;
  /** Says that the task's time is up. */
  noteStop(limit: NamedLimit): void;
  close(): void;
};

type Spending = {
  usage: Usage;
  /** What counts against the limits. Unlike `usage.cost`, this cost stays a number when some price is not known. */
  counted: Limits;
};

type TaskSpending = Spending & {
  /** Requests that were allowed, whether or not they have ended. */
  admitted: number;
  status: "queued" | "running" | "waiting" | "done";
  paced: PacedTask;
  results: Results;
};

type AttemptSpending = Spending & PacedAttempt & { unit?: string; wasRefused: boolean; hasEnded: boolean };

/** Enough for an answer and a correction, each larger than the request before. */
const REQUESTS_TO_ANSWER = 3;
/** An attempt that could not get this part of the usual cost is left for the next run, and not hurried to an answer. */
const LEAST_OF_USUAL_COST = 0.5;

/** A run's budget, shared fairly: each task may spend an equal part of what finished tasks have left. */
export class Budget {
  private readonly tasks: TaskSpending[] = [];
  private readonly listeners: (() => void)[] = [];
  private readonly currentAttempt = new AsyncLocalStorage<AttemptSpending>();

  constructor(
    private readonly limits: Limits,
    /** Aborts when the run is stopped, which cuts the attempts under way short. */
    private readonly signal: AbortSignal,
  ) {}

  account(onUsage: (usage: Usage) => void, asksNoModel = false): Account {
    const task: TaskSpending = {
      ...nothingSpent(),
      admitted: 0,
      status: "queued",
      paced: new PacedTask(() => this.leftFor(task)),
      results: { finished: 0, cutShort: [], hurried: new Set() },
    };
    this.tasks.push(task);
    return {
      usage: task.usage,
      results: task.results,
      admit: async () => this.admit(task),
      record: (usage) => {
        this.record(task, usage);
        onUsage({ ...task.usage });
      },
      pace: (start) => this.pace(task, start),
      open: () => this.setStatus(task, "running"),
      mayTakeUnit: () => this.mayTakeUnit(task),
      // Before Node 24, following one attempt slows down every promise of the process.
      follow: (attempt) => (asksNoModel ? attempt() : this.follow(task, attempt)),
      noteStop: (limit) => {
        if (task.status !== "done") task.results.stoppedBy ??= limit;
      },
      close: () => this.setStatus(task, "done"),
    };
  }

  private setStatus(task: TaskSpending, status: TaskSpending["status"]): void {
    if (task.status === status) return;
    task.status = status;
    for (const resolve of this.listeners.splice(0)) resolve();
  }

  private record(task: TaskSpending, usage: Usage): void {
    addUsage(task, usage);
    const attempt = this.currentAttempt.getStore();
    if (!attempt) return;
    addUsage(attempt, usage);
    attempt.spent = this.fractionOf((kind) => attempt.counted[kind]);
  }

  private async follow(task: TaskSpending, work: () => Promise<void>): Promise<void> {
    const attempt: AttemptSpending = {
      ...nothingSpent(),
      began: 0,
      spent: 0,
      firstRequest: 0,
      openConversations: 0,
      waiting: [],
      wasRefused: false,
      hasEnded: false,
    };
    try {
      await this.currentAttempt.run(attempt, work);
    } finally {
      attempt.hasEnded = true;
      if (task.paced.underWay.has(attempt)) this.endAttempt(task, attempt);
    }
  }

  private endAttempt({ paced, results }: TaskSpending, attempt: AttemptSpending): void {
    const isPaid = attempt.usage.requests > 0;
    const finished = isPaid && !attempt.wasRefused && !this.signal.aborted;
    if (finished) results.finished++;
    else if (isPaid) results.cutShort.push({ unit: attempt.unit, usage: attempt.usage });
    paced.end(attempt, { finished });
    release(attempt);
    this.letAttemptsGoOn();
  }

  /** A conversation outside any attempt, such as one in `prepare` or one that its hook did not await, never waits. */
  private pace(task: TaskSpending, { unit, promptTokens }: ConversationStart): Pace {
    const attempt = this.currentAttempt.getStore();
    if (attempt && !attempt.hasEnded) {
      attempt.unit ??= unit;
      attempt.began ||= performance.now();
      attempt.firstRequest ||= promptTokens / this.limits.tokens;
      attempt.openConversations++;
      task.paced.underWay.add(attempt);
    }
    let spentBefore = 0;
    return {
      nextTurn: async ({ tokens, cost }) => {
        if (attempt && !attempt.hasEnded) await this.waitInLine(task, attempt);
        const spent = this.fractionOf((kind) => (kind === "tokens" ? tokens : (cost ?? 0)));
        const lastTurn = spent - spentBefore;
        spentBefore = spent;
        const left = this.leftFor(task);
        // With nothing left, the request is about to be refused.
        if (left <= 0 || left >= REQUESTS_TO_ANSWER * lastTurn) return "go on";
        if (unit !== undefined) task.results.hurried.add(unit);
        return "answer now";
      },
      end: () => {
        if (attempt) attempt.openConversations--;
        // A conversation that was aborted as it waited must not keep its place.
        if (attempt?.openConversations === 0) release(attempt);
        this.letAttemptsGoOn();
      },
    };
  }

  private async waitInLine(task: TaskSpending, attempt: AttemptSpending): Promise<void> {
    await new Promise<void>((resolve) => {
      attempt.waiting.push(resolve);
      this.letAttemptsGoOn();
    });
    this.refuseIfSpent(task);
    if (attempt.spent + Math.max(0, this.leftFor(task)) >= LEAST_OF_USUAL_COST * task.paced.usualCost) return;
    const isTokens = total("tokens", this.tasks) / this.limits.tokens >= total("cost", this.tasks) / this.limits.cost;
    const limit = this.named(isTokens ? "tokens" : "cost");
    throw this.refusal(task, limit, `Too little of the budget of ${limit.size} is left for another unit.`);
  }

  private letAttemptsGoOn(): void {
    for (const attempt of attemptsToGoOn(this.tasks.map(({ paced }) => paced))) release(attempt);
  }

  /** The fraction of the budget that the task can spend before `admit` refuses it. */
  private leftFor(task: TaskSpending): number {
    const spent = this.fractionOf((kind) => total(kind, this.tasks));
    const unfinished = this.tasks.filter(({ status }) => status !== "done").length;
    const leftOfShare = (1 - this.fractionOf((kind) => this.ifAllSpentAs(task, kind))) / Math.max(1, unfinished);
    return Math.min(1 - spent, Math.max(this.availableTo(task) - spent, leftOfShare));
  }

  /** The fraction of the budget that is not kept for tasks yet to start, each of which keeps half of its share. */
  private availableTo(task: TaskSpending): number {
    // One that is running may still be waiting for a slot, all of which this task's attempts hold.
    const isYetToStart = (other: TaskSpending): boolean => other.status !== "done" && other.admitted === 0;
    const others = this.tasks.filter((other) => other !== task && isYetToStart(other));
    return 1 - others.length / this.tasks.length / 2;
  }

  private refuseIfSpent(task: TaskSpending): void {
    const limit = this.exceeded((kind) => total(kind, this.tasks));
    if (limit) throw this.refusal(task, limit, `The run reached its budget of ${limit.size}.`);
  }

  /** A task may go past its share to finish units in progress, but not into what is kept for tasks yet to start. */
  private admit(task: TaskSpending): void {
    this.refuseIfSpent(task);
    const available = this.availableTo(task);
    // Requests that are under way count as average ones.
    const underWay = Math.max(0, task.admitted - task.usage.requests) / Math.max(1, task.usage.requests);
    const expected = (kind: keyof Limits): number => total(kind, this.tasks) + underWay * task.counted[kind];
    const limit = available < 1 && this.overShare(task) && this.exceeded((kind) => expected(kind) / available);
    if (limit) throw this.shareUsed(task, limit);
    task.admitted++;
  }

  private async mayTakeUnit(task: TaskSpending): Promise<void> {
    // A task that needs no model owes the budget nothing.
    while (task.usage.requests > 0) {
      this.refuseIfSpent(task);
      const limit = this.overShare(task);
      this.setStatus(task, limit ? "waiting" : "running");
      if (!limit) return;
      const goesOn = (other: TaskSpending): boolean =>
        other.status === "running" || (other.status === "waiting" && !this.overShare(other));
      if (!this.tasks.some(goesOn)) throw this.shareUsed(task, limit);
      await new Promise<void>((resolve) => this.listeners.push(resolve));
    }
  }

  /** The limit that would be passed if every unfinished task spent as much as this one has. */
  private overShare(task: TaskSpending): NamedLimit | undefined {
    return this.exceeded((kind) => this.ifAllSpentAs(task, kind));
  }

  private ifAllSpentAs(task: TaskSpending, kind: keyof Limits): number {
    const done = this.tasks.filter(({ status }) => status === "done");
    return total(kind, done) + task.counted[kind] * (this.tasks.length - done.length);
  }

  /** The limit that is reached. */
  private exceeded(spent: (kind: keyof Limits) => number): NamedLimit | undefined {
    if (spent("tokens") >= this.limits.tokens) return this.named("tokens");
    return spent("cost") >= this.limits.cost ? this.named("cost") : undefined;
  }

  /** Of whichever limit it comes nearer to. */
  private fractionOf(spent: (kind: keyof Limits) => number): number {
    return Math.max(spent("tokens") / this.limits.tokens, spent("cost") / this.limits.cost);
  }

  private named(kind: keyof Limits): NamedLimit {
    if (kind === "tokens") return { option: "max-tokens", size: plural(this.limits.tokens, "token") };
    return { option: "max-cost", size: `$${this.limits.cost}` };
  }

  private shareUsed(task: TaskSpending, limit: NamedLimit): Stopped {
    return this.refusal(task, limit, `The task used its share of the budget of ${limit.size}.`);
  }

  /** Notes what was refused, and gives the error to throw. */
  private refusal(task: TaskSpending, limit: NamedLimit, why: string): Stopped {
    task.results.stoppedBy ??= limit;
    const attempt = this.currentAttempt.getStore();
    if (attempt) attempt.wasRefused = true;
    return new Stopped(`${why} The rest waits for the next run.`, false);
  }
}

function release({ waiting }: PacedAttempt): void {
  for (const resolve of waiting.splice(0)) resolve();
}

function nothingSpent(): Spending {
  return { usage: { requests: 0, tokens: 0, cost: 0 }, counted: { tokens: 0, cost: 0 } };
}

function addUsage({ counted, usage }: Spending, spent: Usage): void {
  counted.tokens += spent.tokens;
  counted.cost += spent.cost ?? 0;
  addToUsage(usage, spent);
}

function total(kind: keyof Limits, tasks: readonly Spending[]): number {
  return tasks.reduce((sum, { counted }) => sum + counted[kind], 0);
}
