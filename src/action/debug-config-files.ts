import { relative, resolve } from "node:path";
import * as core from "@actions/core";
import { create } from "@actions/glob";
import { messageOf } from "../core/errors.js";
import { forLog } from "../report/escape.js";

/**
 * Lists the config directory's files in the debug log, since nobody can look at a runner's disk to see why a task was
 * not found. @actions/glob writes debug lines of its own, so only the Action can use it.
 */
export async function debugConfigFiles(cwd: string, config = "ai-tasks"): Promise<void> {
  const directory = resolve(cwd, config).replace(/[[*?]/g, "[$&]");
  const patterns = ["tasks/*", "tasks/*/*", "targets/*"].map((pattern) => `${directory}/${pattern}`);
  try {
    const globber = await create(patterns.join("\n"), { implicitDescendants: false, matchDirectories: false });
    for (const file of await globber.glob()) core.debug(`Config file: ${forLog(relative(cwd, file))}`);
  } catch (error) {
    // Switching on the debug log must not change how a run ends.
    core.debug(`The config files cannot be listed: ${forLog(messageOf(error))}`);
  }
}
