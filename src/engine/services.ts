import type { Redact, Secrets } from "../core/redact.js";
import type { TaskEvent } from "../core/run-result.js";
import type { Meter } from "../core/usage.js";
import type { PastCommits } from "../git/past-commits.js";
import type { SecondCheckout } from "../git/second-checkout.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import type { Converse } from "../instance/conversation.js";
import type { DefaultHooks } from "../instance/hooks.js";
import type { Instance } from "../instance/instance.js";
import type { PastEdit } from "../state/entry.js";
import type { Step } from "../state/step.js";
import type { Workspace } from "../workspace/workspace.js";

/** All that the engine is given of the outside world. It knows nothing of branches, forges or terminals. */
export type Services = {
  instance: Instance;
  defaults: DefaultHooks;
  workspace: Workspace;
  converseFor(setup: AgentSetup): Converse;
  meter: Meter;
  /**
   * Runs one attempt once a slot is free. A command's tasks share the slots. Throws `Stopped` when the task has
   * used its share of the time or the budget.
   */
  inSlot(attempt: () => Promise<void>): Promise<void>;
  /** Aborts, with a `Stopped`, when work in progress has to end. */
  signal: AbortSignal;
  redact: Redact;
  /** For the text that `redact` would spoil. */
  secrets: Secrets;
  emit(event: TaskEvent): void;
  /** When the run began. */
  now: Date;
  /** The commit that the run's files stem from. Undefined in a repository that has none yet. */
  startCommit(): Promise<string | undefined>;
  pastCommits: Pick<PastCommits, "filesAt" | "commitOf" | "leadingTo">;
  /** Takes a folder from the top. Undefined if it holds no checkout. */
  openCheckout(folder: string): Promise<SecondCheckout | undefined>;
  /** Those that this task reads, by their folders from its root. */
  checkouts?: ReadonlyMap<string, SecondCheckout>;
  /** The edit history of the repository's other instances. */
  otherTasksEdits(): Promise<PastEdit[]>;
};

/** Where the engine puts finished steps, so that a crash loses none of them. */
export type Journal = {
  /** Awaited before the first unit is taken. */
  begin(): Promise<void>;
  save(steps: Step[]): Promise<void>;
  /** A dry run saves nothing. It shows here the steps with which a real run would begin. */
  preview?(steps: Step[]): void;
};
