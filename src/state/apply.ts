import type { Snapshot } from "../core/snapshot.js";
import type { Entry } from "./entry.js";
import type { Step } from "./step.js";
import { revision } from "./step.js";
import { withUnitsWaiting } from "./waiting.js";
import type { Memory, World } from "./world.js";
import { isCarriedOver } from "./world.js";

/** A world that takes steps one by one. It copies the entries once, when the first of them changes. */
export class MutableWorld implements World {
  files: Snapshot;
  memory: Memory;
  private ownUnits?: Map<string, Entry>;

  constructor(private readonly start: World) {
    this.files = start.files;
    this.memory = start.memory;
  }

  get units(): ReadonlyMap<string, Entry> {
    return this.ownUnits ?? this.start.units;
  }

  /** Null forgets the unit. */
  setEntry(key: string, entry: Entry | null): void {
    this.ownUnits ??= new Map(this.start.units);
    if (entry) this.ownUnits.set(key, entry);
    else this.ownUnits.delete(key);
  }

  /** Applies the whole step, or nothing of it if it is stale. */
  tryApply(step: Step): boolean {
    if (isStale(this, step)) return false;
    this.files = this.files.with(step.changes);
    for (const { key, now } of step.units) this.setEntry(key, now);
    this.memory = memoryAfter(this.memory, step);
    return true;
  }
}

/** Applies the steps that still fit, in order. The unit of a stale one stays as it was, and so stays due. */
export function apply(start: World, steps: readonly Step[]): { world: World; applied: Step[]; stale: Step[] } {
  if (steps.length === 0) return { world: start, applied: [], stale: [] };
  const world = new MutableWorld(start);
  const applied: Step[] = [];
  const stale: Step[] = [];
  for (const step of steps) {
    if (world.tryApply(step)) applied.push(step);
    else stale.push(step);
  }
  return { world, applied, stale };
}

/** Whether what a step was made from has changed since, or the step has been applied before. */
function isStale(world: World, { needs, units, comment, closed }: Step): boolean {
  return (
    Object.entries(needs).some(([path, blob]) => world.files.withoutIgnored().blob(path) !== blob) ||
    units.some(({ key, was }) => revision(world.units.get(key)) !== was) ||
    (comment !== undefined && world.memory.handled?.[comment.id] !== undefined) ||
    (closed !== undefined && isCarriedOver(world.memory, closed))
  );
}

function memoryAfter(before: Memory, { cursor, unitsWaiting, progress, remembered, comment, closed }: Step): Memory {
  const memory = { ...before };
  if (cursor !== undefined) memory.cursor = cursor;
  if (unitsWaiting) memory.unitsWaiting = withUnitsWaiting(before.unitsWaiting, unitsWaiting);
  if (progress) memory.progress = progress.length > 0 ? progress : undefined;
  if (remembered) memory.remembered = remembered;
  if (comment) memory.handled = { ...before.handled, [comment.id]: comment.reply };
  if (closed) memory.carriedOver = [...(before.carriedOver ?? []), closed];
  return memory;
}
