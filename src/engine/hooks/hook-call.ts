import { inspect } from "node:util";
import type { Unit } from "../../api/task.js";
import { messageOf, Stopped, UserError } from "../../core/errors.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Hooks } from "../../instance/hooks.js";
import type { Unchecked } from "../../state/entry.js";
import type { HookView } from "../../workspace/hook-view.js";

export type HookName = keyof Hooks;

/** What a hook receives beside `repo`, `agent` and the other things that every hook gets. */
export type HookInput = {
  unit?: Unit;
  previous?: Snapshot;
  filesBefore?: Snapshot;
  notesBefore?: Record<string, string>;
  [name: string]: unknown;
};

/** One finished call of a hook. A failure is a result too, so that it can be cached and is not paid for twice. */
export type HookCall = {
  name: HookName;
  /** What the hook read and changed. */
  view: HookView;
  /** It sent a request to the model. */
  paid: boolean;
  unchecked: Unchecked;
  /** What `judge` noted. */
  notes?: Record<string, string>;
  result: { value: unknown } | { error: unknown };
};

/** What the hook returned. Throws what it threw. */
export function valueOfCall({ result }: HookCall): unknown {
  if ("error" in result) throw result.error;
  return result.value;
}

/** The same for a hook that runs once for the whole task, and whose failure is therefore the task's. */
export function valueForTask({ name, result }: HookCall, opening = `The task's ${name} failed: `): unknown {
  if ("value" in result) return result.value;
  if (result.error instanceof Stopped) throw result.error;
  throw new UserError(opening + messageOf(result.error), { cause: result.error });
}

/** A short picture of a value, for the message that a hook returned the wrong thing. */
export function describeValue(value: unknown): string {
  return inspect(value, { depth: 1, maxStringLength: 60, maxArrayLength: 3, breakLength: Number.POSITIVE_INFINITY });
}
