import type { Instance } from "../instance/instance.js";

const NAMES_AGENT = /\bagent\b/;
const RUNS_AGENT = /\bagent\s*\.\s*run\b/;

/**
 * Which of a task's own hooks ask a model, going by their text. It is a guess, for the estimate of a dry run, which must
 * not call them. `code` is the task's files, where a hook may have left the asking to another function.
 */
export function guessHooksAskModel(
  task: Record<string, unknown>,
  code: readonly string[],
): Instance["ownHooksAskModel"] {
  const namesAgent = (hook: unknown): boolean => typeof hook === "function" && NAMES_AGENT.test(String(hook));
  const [judge, fix] = [namesAgent(task.judge), namesAgent(task.fix)];
  if (judge || fix) return { judge, fix };
  const asksElsewhere = code.some((text) => RUNS_AGENT.test(text));
  return { judge: asksElsewhere, fix: asksElsewhere };
}
