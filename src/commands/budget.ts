import type { Meter, Usage } from "../core/conversation.js";
import { Stopped } from "../core/errors.js";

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

type Book = { usage: Usage; known: Limits; status: "queued" | "running" | "waiting" | "done" };

/** A run's budget, shared fairly: each task may spend an equal part of what finished tasks have left. */
export class Budget {
  private readonly books: Book[] = [];
  private sleepers: (() => void)[] = [];

  constructor(private readonly limits: Limits) {}

  account(onUsage: (usage: Usage) => void): Account {
    const book: Book = { usage: { requests: 0, tokens: 0, cost: 0 }, known: { tokens: 0, cost: 0 }, status: "queued" };
    this.books.push(book);
    const become = (status: Book["status"]): void => {
      if (book.status === status) return;
      book.status = status;
      for (const wake of this.sleepers.splice(0)) wake();
    };
    const admit = async (): Promise<void> => {
      const spent = this.exceeded((kind) => this.total(kind, this.books));
      if (spent) throw new Stopped(`The run reached its budget of ${spent}. The rest waits for the next run.`, false);
    };
    return {
      usage: book.usage,
      admit,
      record: ({ requests, tokens, cost }) => {
        book.known = { tokens: book.known.tokens + tokens, cost: book.known.cost + (cost ?? 0) };
        const unknown = cost === null || book.usage.cost === null;
        Object.assign(book.usage, {
          requests: book.usage.requests + requests,
          tokens: book.known.tokens,
          cost: unknown ? null : book.known.cost,
        });
        onUsage({ ...book.usage });
      },
      open: () => become("running"),
      mayTakeUnit: async () => {
        // A task that needs no model owes the budget nothing.
        while (book.usage.requests > 0) {
          await admit();
          const share = this.overShare(book);
          become(share ? "waiting" : "running");
          if (!share) return;
          if (
            !this.books.some(
              (other) => other.status === "running" || (other.status === "waiting" && !this.overShare(other)),
            )
          ) {
            throw new Stopped(
              `The task used its share of the budget of ${share}. The rest waits for the next run.`,
              false,
            );
          }
          await new Promise<void>((wake) => this.sleepers.push(wake));
        }
      },
      close: () => become("done"),
    };
  }

  private overShare(book: Book): string | undefined {
    const done = this.books.filter(({ status }) => status === "done");
    return this.exceeded((kind) => this.total(kind, done) + book.known[kind] * (this.books.length - done.length));
  }

  private total(kind: keyof Limits, books: readonly Book[]): number {
    return books.reduce((sum, { known }) => sum + known[kind], 0);
  }

  private exceeded(spent: (kind: keyof Limits) => number): string | undefined {
    if (spent("tokens") >= this.limits.tokens) return `${this.limits.tokens.toLocaleString("en-US")} tokens`;
    return spent("cost") >= this.limits.cost ? `$${this.limits.cost}` : undefined;
  }
}
