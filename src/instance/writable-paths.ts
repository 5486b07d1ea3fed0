import { posix } from "node:path";
import type { Unit } from "../api/task.js";
import { literalGlob, matcher } from "../core/globs.js";
import { allFromRoot, fromRoot } from "../core/paths.js";
import type { Instance } from "./instance.js";

// Which files a fix may change. The engine checks this, and so does the job that publishes another job's outcome.

/** Undefined if a fix for this unit may change all of these paths, which are from the top of the repository. */
export function whyNotWritable(instance: Instance, unit: Unit, paths: readonly string[]): string | undefined {
  const guarded = paths.find((path) => isProtected(instance, path));
  if (guarded) return `It changed ${guarded}, which is protected.`;
  const outsideRoot = paths.find((path) => fromRoot(instance.root, path) === undefined);
  if (outsideRoot) return `It changed ${outsideRoot}, which is outside the target's root.`;

  const names = allFromRoot(instance.root, paths);
  const bookkeeping = names.find(matcher(instance.bookkeeping));
  if (bookkeeping) return `It changed ${bookkeeping}, which only the task itself may.`;
  for (const writes of [instance.writes, unit.overrides?.writes ?? ["**"]]) {
    const isWritable = matcher(withUnitPath(writes, unit));
    const outside = names.find((name) => !isWritable(name));
    if (outside) return `It changed ${outside}, which is outside writes (${writes.join(", ")}).`;
  }
  return undefined;
}

/**
 * Whether `writes`, or the unit's own, gives this file by its name, in one folder or in any. `$UNIT` does so if `include`
 * does. `name` is from the root.
 */
export function isNamedOutright({ writes, include }: Instance, unit: Unit, name: string): boolean {
  const globs = [...writes, ...(unit.overrides?.writes ?? [])].flatMap((glob) =>
    glob === "$UNIT" && unit.path === name ? include : glob,
  );
  return globs.some((glob) => posix.basename(glob) === posix.basename(name) && matcher([glob])(name));
}

/** `path` is from the top of the repository. */
export function isBookkeeping({ root, bookkeeping }: Instance, path: string): boolean {
  const name = fromRoot(root, path);
  return name !== undefined && matcher(bookkeeping)(name);
}

/** Fills in `$UNIT`. For a unit with no file, a glob that has it matches nothing. */
function withUnitPath(globs: readonly string[], { path }: Unit): string[] {
  if (!path) return globs.filter((glob) => !glob.includes("$UNIT"));
  return globs.map((glob) => glob.replaceAll("$UNIT", () => literalGlob(path)));
}

/** Changing one of these would let a fix run code with the next run's secrets. */
function isProtected({ configDirectory = "ai-tasks" }: Instance, path: string): boolean {
  const config = configDirectory === "" ? ["tasks", "targets"] : [configDirectory];
  const workflows = [".github", ".gitea", ".forgejo"].flatMap((forge) => [`${forge}/workflows`, `${forge}/actions`]);
  const folders = [...config, "ai-tasks", ...workflows];
  return folders.some((folder) => `${path.toLowerCase()}/`.startsWith(`${folder.toLowerCase()}/`));
}
