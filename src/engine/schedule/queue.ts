import type { Unit } from "../../api/task.js";
import type { DueReason } from "../../core/run-result.js";
import { firstInLine } from "../../state/work-list-progress.js";

export type DueUnit = {
  key: string;
  unit: Unit;
  reason: DueReason;
  /** Taken only when there is no other work. */
  last?: boolean;
};

/** Says which due unit may start: once those that it comes after are done, and while none is at work in its areas. */
export class Queue {
  /** The next to start is at the end. */
  private waiting: DueUnit[] = [];
  private due = new Set<string>();
  private readonly running = new Map<string, Unit>();
  private readonly taken = new Set<string>();
  private sleepers: (() => void)[] = [];

  constructor(
    private readonly maxUnits: number,
    /** Whether a unit that is not due holds up those after it. */
    private readonly unsettled: (key: string) => boolean,
  ) {}

  /** Replaces the units that wait. They start in this order, but the longest chain of `after` first. */
  set(due: readonly DueUnit[]): void {
    const chain = chainLengths(due);
    const ordered = chain.size === 0 ? due : due.toSorted((a, b) => (chain.get(b.key) ?? 0) - (chain.get(a.key) ?? 0));
    this.waiting = [...ordered.filter(({ last }) => last).reverse(), ...ordered.filter(({ last }) => !last).reverse()];
    this.due = new Set(due.map(({ key }) => key));
    this.wake();
  }

  add(due: readonly DueUnit[]): void {
    this.set([...due, ...this.waiting.toReversed()]);
  }

  /** Takes a unit off the list of those that wait. */
  withdraw(key: string): void {
    if (this.due.delete(key)) this.waiting = this.waiting.filter((each) => each.key !== key);
  }

  get active(): number {
    return this.running.size;
  }

  get hasReady(): boolean {
    return this.readyAt() >= 0;
  }

  start(): DueUnit | undefined {
    const at = this.readyAt();
    const [next] = at < 0 ? [] : this.waiting.splice(at, 1);
    if (!next) return undefined;
    this.due.delete(next.key);
    this.running.set(next.key, next.unit);
    this.taken.add(next.key);
    return next;
  }

  finish({ key }: DueUnit): void {
    this.running.delete(key);
    this.wake();
  }

  /** Settles when a unit has finished, or the units that wait were replaced. */
  changed(): Promise<void> {
    return new Promise((wake) => this.sleepers.push(wake));
  }

  isRunning(key: string): boolean {
    return this.running.has(key);
  }

  /** Each unit that cannot start because of others, with those. */
  heldUp(): { key: string; by: string[] }[] {
    const held = new Map(
      this.waiting.map(({ key, unit }) => [key, this.blockers(unit)] as const).filter(([, by]) => by.length > 0),
    );
    return [...held].reverse().map(([key, by]) => ({ key, by: firstInLine(by, held) }));
  }

  private wake(): void {
    for (const wake of this.sleepers.splice(0)) wake();
  }

  private readyAt(): number {
    const full = this.taken.size >= this.maxUnits;
    return this.waiting.findLastIndex(({ key, unit, last }) => {
      if ((full && !this.taken.has(key)) || this.running.has(key) || (last && this.running.size > 0)) return false;
      if (this.running.size >= (unit.overrides?.concurrency ?? Number.POSITIVE_INFINITY)) return false;
      if (this.blockers(unit).length > 0) return false;
      return !unit.areas || ![...this.running.values()].some((other) => shareArea(unit, other));
    });
  }

  private blockers(unit: Unit): string[] {
    return listOf(unit.after).filter((key) => this.due.has(key) || this.running.has(key) || this.unsettled(key));
  }
}

/** A task may use these names for data of its own, which is no list. */
export function listOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

function shareArea(a: Unit, b: Unit): boolean {
  // A glob counts as the folder that it starts in.
  const folders = ({ areas }: Unit): string[] =>
    listOf(areas).map((area) => `/${area.replace(/[^/]*[*?{].*/, "")}/`.replace(/\/(\.?\/)+/g, "/"));
  const others = folders(b);
  return folders(a).some((one) => others.some((other) => one.startsWith(other) || other.startsWith(one)));
}

/** For each unit that others come after, how many wait for it in a row. */
function chainLengths(due: readonly DueUnit[]): Map<string, number> {
  const followers = new Map<string, string[]>();
  for (const { key, unit } of due) {
    for (const earlier of listOf(unit.after)) followers.get(earlier)?.push(key) ?? followers.set(earlier, [key]);
  }
  const lengths = new Map<string, number>();
  const lengthOf = (key: string): number => {
    if (!lengths.has(key)) {
      // First, so that a cycle ends here. Its units then wait for each other, and the notes say so.
      lengths.set(key, 0);
      lengths.set(
        key,
        (followers.get(key) ?? []).reduce((most, next) => Math.max(most, 1 + lengthOf(next)), 0),
      );
    }
    return lengths.get(key) ?? 0;
  };
  for (const key of followers.keys()) lengthOf(key);
  return lengths;
}
