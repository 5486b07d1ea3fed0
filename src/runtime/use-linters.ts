import type { UseLinters } from "../config/build-instance.js";
import type { Hooks } from "../instance/hooks.js";

/** The code for linters is loaded only for a task that has one. */
export const useLinters: UseLinters = async (linters, own) => {
  const { withLinters, HINTS } = await import("../tasks/linter/index.js");
  // As with any task's hooks, the engine checks what these return, and gives each the units that `scope` made.
  return { hooks: withLinters(linters, own as Parameters<typeof withLinters>[1]) as Hooks, hints: HINTS };
};
