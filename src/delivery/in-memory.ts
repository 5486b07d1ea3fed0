import type { PastEdit } from "../state/entry.js";
import { apply, type Step, type World } from "../state/world.js";
import type { Delivery, Destination, StartingPoint } from "./destination.js";

/** A place whose steps stay in memory and are delivered nowhere. */
export class InMemory implements Destination {
  private readonly steps: Step[] = [];
  private latest?: World;

  constructor(private readonly start: () => Promise<StartingPoint>) {}

  /** As it was opened, and once delivered, with the steps applied. */
  get world(): World {
    if (!this.latest) throw new Error("A scratch place was read before it was opened.");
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

  async otherTasksEdits(): Promise<PastEdit[]> {
    return [];
  }

  async deliver(): Promise<Delivery> {
    const { world, applied } = apply(this.world, this.steps.splice(0));
    this.latest = world;
    return { world, applied, delivered: "nothing", problems: [], notes: [] };
  }

  close(): void {}
}

/** What a place would start from. It is only read. */
export function peek(place: Destination): Promise<StartingPoint> {
  return place.open().finally(() => place.close());
}
