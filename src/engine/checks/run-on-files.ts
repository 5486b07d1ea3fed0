import type { Unit } from "../../api/task.js";
import { allFromRoot } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { HookRunner } from "../hooks/hook-runner.js";
import type { ShellResult } from "../hooks/shell-commands.js";
import { runShellCommands } from "../hooks/shell-commands.js";

/** What commands are run for. `paths` are from the top of the repository, and become `FILES`. */
export type Subject = { hooks: HookRunner; unit: Unit; paths: readonly string[] };

/** `left` is the files as the commands left them. */
export type Ran = ShellResult & { left: Snapshot };

/** Runs shell commands with `UNIT` and `FILES`. The timeout, for each, is in seconds. */
export async function runOnFiles(
  { hooks, unit, paths }: Subject,
  commands: readonly string[],
  files: Snapshot,
  timeout = hooks.services.instance.verifyTimeout,
): Promise<Ran> {
  const { instance, signal } = hooks.services;
  const env = { UNIT: unit.path ?? unit.key, FILES: allFromRoot(instance.root, paths).join("\n") };
  const view = hooks.view(files, true);
  const result = await runShellCommands(view, { commands, env, timeout: timeout * 1000, signal });
  return { ...result, left: view.files };
}

/** Those of the paths whose content is not the same in both. */
export function changedAmong(paths: readonly string[], files: Snapshot, other: Snapshot): string[] {
  return paths.filter((path) => files.blob(path) !== other.blob(path));
}

/** `files`, with the text that `source` has at these paths. Where it has none, the file stays as it is. */
export async function withTextsOf(files: Snapshot, source: Snapshot, paths: readonly string[]): Promise<Snapshot> {
  let result = files;
  for (const path of changedAmong(paths, files, source)) {
    const content = await source.textIfAny(path);
    if (content !== undefined) result = result.with([{ path, content }]);
  }
  return result;
}
