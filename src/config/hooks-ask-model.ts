import type { Instance } from "../instance/instance.js";

const NAMES_AGENT = /\bagent\b/;
const RUNS_AGENT = /\bagent\s*\.\s*run\b/;
/** A function that takes nothing, or only the parts of its input that it names. */
const NAMES_ITS_INPUT = /^[^(=]*\(\s*(?:\)|\{(?![^}]*\.\.\.))/;

/**
 * Whether a task's own judge asks a model, and whether fixing its findings does. It is a guess from the hooks' text, for
 * the estimate of a dry run, which must not call them. `code` is the task's files, since a hook may pass its input on to
 * another function. A ready-made task has none.
 */
export function guessHooksAskModel(
  task: Record<string, unknown>,
  code?: readonly string[],
): Instance["ownHooksAskModel"] {
  const usesModel = task.agent !== undefined || (code?.some((text) => RUNS_AGENT.test(text)) ?? false);
  const asks = (hook: unknown): boolean =>
    typeof hook === "function" &&
    (NAMES_AGENT.test(String(hook)) || (usesModel && !NAMES_ITS_INPUT.test(String(hook))));
  // The default fix asks about each finding that has no replacement. Our tasks that need no model always give one.
  const givesEdits = code?.some((text) => /\breplacement\b/.test(text)) ?? true;
  const judge = asks(task.judge);
  // A judge that takes its whole input may hand it to a package, whose code we do not read.
  const isInDoubt =
    code !== undefined && task.judge !== undefined && !judge && !NAMES_ITS_INPUT.test(String(task.judge));
  return { judge, fix: task.fix ? asks(task.fix) : usesModel || !givesEdits, isInDoubt };
}
