import type { Redact } from "../core/redact.js";
import type { TaskEvent } from "../core/run-result.js";
import type { Meter } from "../core/usage.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import type { Converse } from "../instance/conversation.js";
import type { DefaultHooks, Instance } from "../instance/instance.js";
import type { PastEdit } from "../state/entry.js";
import type { Workspace } from "../workspace/workspace.js";

/** All that the engine is given of the outside world. It knows nothing of branches, forges or terminals. */
export type Services = {
  instance: Instance;
  defaults: DefaultHooks;
  workspace: Workspace;
  converseFor(setup: AgentSetup): Converse;
  meter: Meter;
  /** Runs a unit's turn in one of the lanes that the run's tasks share. Throws `Stopped` once the task has had its share. */
  inLane(turn: () => Promise<void>): Promise<void>;
  /** Aborts, with a `Stopped`, when work in progress has to end. */
  signal: AbortSignal;
  redact: Redact;
  emit(event: TaskEvent): void;
  /** When the run began. */
  now: Date;
  /** The recent changes of the repository's other instances. */
  otherTraces(): Promise<PastEdit[]>;
};
