import type { ReviewedChange } from "../core/reviewed-change.js";
import type { PullRequestLink, TaskReport } from "../core/run-result.js";
import type { PastEdit } from "../state/entry.js";
import type { Step } from "../state/step.js";
import type { State, World } from "../state/world.js";

/** What a run starts from. */
export type StartingPoint = {
  /** With the steps that an earlier run left in the journal applied. */
  world: World;
  /** The base commit that the files stem from. Default: the checkout's. */
  commit?: string;
  /** The base's state, where the run ends in a pull request. That lists the findings which this lacks. */
  baseState?: State;
  /** Nothing may be judged. `deliver` reports why. */
  blocked: boolean;
  /** Only the units in these files, from the top of the repository, are taken. */
  onlyIn?: ReadonlySet<string>;
  /** Given where the run reviews a contributor's change to those files. */
  change?: ReviewedChange;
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

/** Where one instance's run starts from and delivers to: the working tree, the report branch, an outcome, or memory. */
export type Destination = {
  open(): Promise<StartingPoint>;
  /** Called before the first unit is taken. It fails if the work could not be saved, before any is paid for. */
  begin(): Promise<void>;
  /** Adds finished steps to the journal. */
  save(steps: Step[]): Promise<void>;
  /** Shows a dry run's first steps, which are not saved. */
  preview?(steps: Step[]): void;
  /** The edit history of the repository's other instances. */
  otherTasksEdits(): Promise<PastEdit[]>;
  /** Applies the journal to the files and the state as they are by now, and writes the result. */
  deliver(): Promise<Delivery>;
  close(): void;
};
