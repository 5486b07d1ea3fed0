import type { Unit } from "../../api/task.js";
import { rootBlockers } from "../../state/work-list-progress.js";
import type { DueUnit } from "../select/find-due-units.js";
import { chainLengths, comesAfter, shareArea } from "./unit-order.js";

/** With `last`, the unit is taken only when there is no other work. */
export type QueuedUnit = DueUnit & { last?: boolean };

/** Says which due unit may start: once those that it comes `after` are done, and while none is at work in its `areas`. */
export class Queue {
  /** In reverse, so that the next to start can be taken off the end. */
  private waiting: QueuedUnit[] = [];
  private waitingKeys = new Set<string>();
  private readonly running = new Map<string, Unit>();
  /** Every unit that has started in this run. `maxUnits` limits their number. */
  private readonly started = new Set<string>();
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly maxUnits: number,
    /** Whether a unit that is neither waiting nor running still holds up those after it. */
    private readonly isUnfinished: (key: string) => boolean,
    /** Whether the pull request has a place for what the unit may bring. */
    private readonly hasPlace: (unit: QueuedUnit) => boolean,
  ) {}

  /** Replaces the units that wait. They start in this order, except that the longest chain of `after` goes first. */
  set(units: readonly QueuedUnit[]): void {
    const chains = chainLengths(units);
    const byChain = (a: QueuedUnit, b: QueuedUnit): number => (chains.get(b.key) ?? 0) - (chains.get(a.key) ?? 0);
    const ordered = chains.size === 0 ? units : units.toSorted(byChain);
    this.waiting = [...ordered.filter(({ last }) => !last), ...ordered.filter(({ last }) => last)].reverse();
    this.waitingKeys = new Set(units.map(({ key }) => key));
    this.notify();
  }

  addFirst(units: readonly QueuedUnit[]): void {
    const added = new Set(units.map(({ key }) => key));
    this.set([...units, ...this.waiting.filter(({ key }) => !added.has(key)).reverse()]);
  }

  remove(key: string): void {
    if (this.waitingKeys.delete(key)) this.waiting = this.waiting.filter((each) => each.key !== key);
  }

  get runningCount(): number {
    return this.running.size;
  }

  get hasReady(): boolean {
    return this.indexOfReady() >= 0;
  }

  /** The units that cannot start because the pull request is full. */
  get withoutPlace(): QueuedUnit[] {
    return this.waiting.filter((queued) => !this.hasPlace(queued));
  }

  /** The units that wait, in order, without those which come after a unit that this run would not finish. */
  get withinReach(): QueuedUnit[] {
    const reached = new Map<string, QueuedUnit>();
    // `set` puts a unit before all that come after it, so one pass is enough.
    for (const queued of this.waiting.toReversed()) {
      if (this.blockersOf(queued.unit).every((key) => reached.has(key))) reached.set(queued.key, queued);
    }
    return [...reached.values()];
  }

  isRunning(key: string): boolean {
    return this.running.has(key);
  }

  /** Takes the next unit that may start. Call `finish` when it is done. */
  start(): QueuedUnit | undefined {
    const index = this.indexOfReady();
    const [next] = index < 0 ? [] : this.waiting.splice(index, 1);
    if (!next) return undefined;
    this.waitingKeys.delete(next.key);
    this.running.set(next.key, next.unit);
    this.started.add(next.key);
    return next;
  }

  finish(key: string): void {
    this.running.delete(key);
    this.notify();
  }

  /** Resolves when a unit has finished, or the units that wait were replaced. */
  nextChange(): Promise<void> {
    return new Promise((resolve) => this.listeners.push(resolve));
  }

  /** Each unit that cannot start because of others, with the keys of those. */
  heldUpUnits(): { key: string; by: string[] }[] {
    const heldUp = new Map<string, string[]>();
    for (const { key, unit } of this.waiting.toReversed()) {
      const blockers = this.blockersOf(unit);
      if (blockers.length > 0) heldUp.set(key, blockers);
    }
    return [...heldUp].map(([key, blockers]) => ({ key, by: rootBlockers(blockers, heldUp) }));
  }

  private notify(): void {
    for (const listener of this.listeners.splice(0)) listener();
  }

  private indexOfReady(): number {
    return this.waiting.findLastIndex((queued) => this.mayStart(queued) && this.hasPlace(queued));
  }

  private mayStart({ key, unit, last }: QueuedUnit): boolean {
    if (this.started.size >= this.maxUnits && !this.started.has(key)) return false;
    if (this.running.has(key) || (last && this.running.size > 0)) return false;
    if (this.running.size >= (unit.overrides?.concurrency ?? Number.POSITIVE_INFINITY)) return false;
    if (this.blockersOf(unit).length > 0) return false;
    return !unit.areas || ![...this.running.values()].some((other) => shareArea(unit, other));
  }

  private blockersOf(unit: Unit): string[] {
    return comesAfter(unit).filter(
      (key) => this.waitingKeys.has(key) || this.running.has(key) || this.isUnfinished(key),
    );
  }
}
