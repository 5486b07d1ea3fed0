import { Stopped } from "../core/errors.js";
import { plural } from "../core/text.js";
import type { Meter, Usage } from "../core/usage.js";
export type Limits = { tokens: number; cost: number };

/** One task's account. */
export type Account = Meter & {
  readonly usage: Usage;
  /** Call when the task begins. */
  open(): void;
  /** Awaited before each unit. Over its share, a task waits to see whether the others leave something. */
  mayTakeUnit(): Promise<void>;
  close(): void;
};

type Spending = {
  usage: Usage;
  /** What counts against the limits. Unlike `usage.cost`, this cost stays a number when some price is not known. */
  counted: Limits;
  /** Requests that were allowed, whether or not they have ended. */
  admitted: number;
  status: "queued" | "running" | "waiting" | "done";
};

/** A run's budget, shared fairly: each task may spend an equal part of what finished tasks have left. */
export class Budget {
  private readonly tasks: Spending[] = [];
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly limits: Limits) {}

  account(onUsage: (usage: Usage) => void): Account {
    const task: Spending = {
      usage: { requests: 0, tokens: 0, cost: 0 },
      counted: { tokens: 0, cost: 0 },
      admitted: 0,
      status: "queued",
    };
    this.tasks.push(task);
    return {
      usage: task.usage,
      admit: async () => this.admit(task),
      record: (usage) => {
        addUsage(task, usage);
        onUsage({ ...task.usage });
      },
      open: () => this.setStatus(task, "running"),
      mayTakeUnit: () => this.mayTakeUnit(task),
      close: () => this.setStatus(task, "done"),
    };
  }

  private setStatus(task: Spending, status: Spending["status"]): void {
    if (task.status === status) return;
    task.status = status;
    for (const resolve of this.listeners.splice(0)) resolve();
  }

  private refuseIfSpent(): void {
    const spent = this.exceeded((kind) => total(kind, this.tasks));
    if (spent) throw new Stopped(`The run reached its budget of ${spent}. The rest waits for the next run.`, false);
  }

  /** A task may go past its share to finish units in progress, as long as each task yet to start keeps half of its own. */
  private admit(task: Spending): void {
    this.refuseIfSpent();
    const queued = this.tasks.filter((other) => other !== task && other.status === "queued").length;
    const available = 1 - queued / this.tasks.length / 2;
    // Requests that are under way count as average ones.
    const underWay = Math.max(0, task.admitted - task.usage.requests) / Math.max(1, task.usage.requests);
    const expected = (kind: keyof Limits): number => total(kind, this.tasks) + underWay * task.counted[kind];
    const share = queued > 0 && this.overShare(task) && this.exceeded((kind) => expected(kind) / available);
    if (share) throw shareUsed(share);
    task.admitted++;
  }

  private async mayTakeUnit(task: Spending): Promise<void> {
    // A task that needs no model owes the budget nothing.
    while (task.usage.requests > 0) {
      this.refuseIfSpent();
      const share = this.overShare(task);
      this.setStatus(task, share ? "waiting" : "running");
      if (!share) return;
      const goesOn = (other: Spending): boolean =>
        other.status === "running" || (other.status === "waiting" && !this.overShare(other));
      if (!this.tasks.some(goesOn)) throw shareUsed(share);
      await new Promise<void>((resolve) => this.listeners.push(resolve));
    }
  }

  /** The limit, in words, that would be passed if every unfinished task spent as much as this one has. */
  private overShare(task: Spending): string | undefined {
    const done = this.tasks.filter(({ status }) => status === "done");
    return this.exceeded((kind) => total(kind, done) + task.counted[kind] * (this.tasks.length - done.length));
  }

  /** The limit that is reached, in words. */
  private exceeded(spent: (kind: keyof Limits) => number): string | undefined {
    if (spent("tokens") >= this.limits.tokens) return plural(this.limits.tokens, "token");
    return spent("cost") >= this.limits.cost ? `$${this.limits.cost}` : undefined;
  }
}

function addUsage(task: Spending, { requests, tokens, cost }: Usage): void {
  task.counted = { tokens: task.counted.tokens + tokens, cost: task.counted.cost + (cost ?? 0) };
  task.usage.requests += requests;
  task.usage.tokens = task.counted.tokens;
  task.usage.cost = cost === null || task.usage.cost === null ? null : task.counted.cost;
}

function total(kind: keyof Limits, tasks: readonly Spending[]): number {
  return tasks.reduce((sum, { counted }) => sum + counted[kind], 0);
}

function shareUsed(budget: string): Stopped {
  return new Stopped(`The task used its share of the budget of ${budget}. The rest waits for the next run.`, false);
}
