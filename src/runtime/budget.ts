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

type Book = { usage: Usage; known: Limits; admitted: number; status: "queued" | "running" | "waiting" | "done" };

/** A run's budget, shared fairly: each task may spend an equal part of what finished tasks have left. */
export class Budget {
  private readonly books: Book[] = [];
  private readonly sleepers: (() => void)[] = [];

  constructor(private readonly limits: Limits) {}

  account(onUsage: (usage: Usage) => void): Account {
    const book: Book = {
      usage: { requests: 0, tokens: 0, cost: 0 },
      known: { tokens: 0, cost: 0 },
      admitted: 0,
      status: "queued",
    };
    this.books.push(book);
    return {
      usage: book.usage,
      admit: async () => this.admit(book),
      record: (usage) => {
        enter(book, usage);
        onUsage({ ...book.usage });
      },
      open: () => this.become(book, "running"),
      mayTakeUnit: () => this.mayTakeUnit(book),
      close: () => this.become(book, "done"),
    };
  }

  private become(book: Book, status: Book["status"]): void {
    if (book.status === status) return;
    book.status = status;
    for (const wake of this.sleepers.splice(0)) wake();
  }

  private refuseIfSpent(): void {
    const spent = this.exceeded((kind) => total(kind, this.books));
    if (spent) throw new Stopped(`The run reached its budget of ${spent}. The rest waits for the next run.`, false);
  }

  /** Units in progress may take a task past its share, but leave each task that has yet to start half of its own. */
  private admit(book: Book): void {
    this.refuseIfSpent();
    const queued = this.books.filter((other) => other !== book && other.status === "queued").length;
    const available = 1 - queued / this.books.length / 2;
    // Requests that are under way count as average ones.
    const underWay = Math.max(0, book.admitted - book.usage.requests) / Math.max(1, book.usage.requests);
    const expected = (kind: keyof Limits): number => total(kind, this.books) + underWay * book.known[kind];
    const share = queued > 0 && this.overShare(book) && this.exceeded((kind) => expected(kind) / available);
    if (share) throw shareUsed(share);
    book.admitted++;
  }

  private async mayTakeUnit(book: Book): Promise<void> {
    // A task that needs no model owes the budget nothing.
    while (book.usage.requests > 0) {
      this.refuseIfSpent();
      const share = this.overShare(book);
      this.become(book, share ? "waiting" : "running");
      if (!share) return;
      const goesOn = (other: Book): boolean =>
        other.status === "running" || (other.status === "waiting" && !this.overShare(other));
      if (!this.books.some(goesOn)) throw shareUsed(share);
      await new Promise<void>((wake) => this.sleepers.push(wake));
    }
  }

  private overShare(book: Book): string | undefined {
    const done = this.books.filter(({ status }) => status === "done");
    return this.exceeded((kind) => total(kind, done) + book.known[kind] * (this.books.length - done.length));
  }

  private exceeded(spent: (kind: keyof Limits) => number): string | undefined {
    if (spent("tokens") >= this.limits.tokens) return plural(this.limits.tokens, "token");
    return spent("cost") >= this.limits.cost ? `$${this.limits.cost}` : undefined;
  }
}

function enter(book: Book, { requests, tokens, cost }: Usage): void {
  book.known = { tokens: book.known.tokens + tokens, cost: book.known.cost + (cost ?? 0) };
  book.usage.requests += requests;
  book.usage.tokens = book.known.tokens;
  book.usage.cost = cost === null || book.usage.cost === null ? null : book.known.cost;
}

function total(kind: keyof Limits, books: readonly Book[]): number {
  return books.reduce((sum, { known }) => sum + known[kind], 0);
}

function shareUsed(budget: string): Stopped {
  return new Stopped(`The task used its share of the budget of ${budget}. The rest waits for the next run.`, false);
}
