import { apply } from "../state/apply.js";
import type { PastEdit } from "../state/entry.js";
import type { Step } from "../state/step.js";
import type { World } from "../state/world.js";
import type { Delivery, Destination, StartingPoint } from "./destination.js";

/** A destination that writes nothing, for commands that only look: `status`, `test` and the check of a pull request. */
export class InMemory implements Destination {
  /** The steps that `deliver` has applied. */
  readonly applied: Step[] = [];
  private readonly steps: Step[] = [];
  private latest?: World;

  constructor(private readonly start: () => Promise<StartingPoint>) {}

  /** As it was opened, and with the steps that were delivered or previewed. */
  get world(): World {
    if (!this.latest) throw new Error("A destination was read before it was opened.");
    return this.latest;
  }

  async open(): Promise<StartingPoint> {
    const opened = await this.start();
    this.latest = opened.world;
    return opened;
  }

  async begin(): Promise<void> {}

  async save(steps: Step[]): Promise<void> {
    for (const step of steps) this.steps.push(step);
  }

  preview(steps: Step[]): void {
    this.latest = apply(this.world, steps).world;
  }

  async otherTasksEdits(): Promise<PastEdit[]> {
    return [];
  }

  async deliver(): Promise<Delivery> {
    const { world, applied } = apply(this.world, this.steps.splice(0));
    this.latest = world;
    for (const step of applied) this.applied.push(step);
    return { world, applied, delivered: "nothing", problems: [], notes: [] };
  }

  close(): void {}
}

/** What a run would start from. The destination is only read. */
export function peek(destination: Destination): Promise<StartingPoint> {
  return destination.open().finally(() => destination.close());
}
