import type { PullRequestLink, TaskReport } from "../core/run-result.js";
import type { PastEdit } from "../state/entry.js";
import type { Step, World } from "../state/world.js";

export type StartingPoint = {
  /** With the journal applied. */
  world: World;
  /** How many findings the open pull request holds that the base lacks. */
  pending: number;
  /** Nothing may be judged. Delivering says why. */
  blocked: boolean;
  /** Only the units in these files, from the top of the repository, are taken. */
  onlyIn?: ReadonlySet<string>;
};

export type Delivery = {
  world: World;
  /** The steps that took effect, this run's and those that an earlier one left in the journal. */
  applied: Step[];
  delivered: TaskReport["delivered"];
  pullRequest?: PullRequestLink;
  problems: string[];
  notes: string[];
};

/** Where one instance's run starts from and delivers to: the working tree, the report branch, or an outcome. */
export type Destination = {
  open(): Promise<StartingPoint>;
  /** Called before the first unit is taken. */
  begin(): Promise<void>;
  save(steps: Step[]): Promise<void>;
  otherTasksEdits(): Promise<PastEdit[]>;
  deliver(): Promise<Delivery>;
  close(): void;
};
