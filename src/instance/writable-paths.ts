import type { Unit } from "../api/task.js";
import { literalGlob, matcher } from "../core/globs.js";
import { fromRoot } from "../core/paths.js";
import type { Instance } from "./instance.js";

/** Undefined if a fix for this unit may change all of these paths, which are from the top of the repository. */
export function whyNotWritable(instance: Instance, unit: Unit, paths: readonly string[]): string | undefined {
  const guarded = paths.find((path) => isProtected(instance, path));
  if (guarded) return `It changed ${guarded}, which is protected.`;
  const names = paths.map((path) => fromRoot(instance.root, path));
  const beyond = paths.find((_path, index) => names[index] === undefined);
  if (beyond) return `It changed ${beyond}, which is outside the target's root.`;
  const books = matcher(instance.bookkeeping);
  const kept = names.find((name = "") => books(name));
  if (kept) return `It changed ${kept}, which only the task itself may.`;
  const own = unit.path && literalGlob(unit.path);
  for (const writes of [instance.writes, unit.overrides?.writes ?? ["**"]]) {
    const writable = matcher(
      writes.flatMap((glob) => (!glob.includes("$UNIT") ? glob : own ? glob.replaceAll("$UNIT", () => own) : [])),
    );
    const outside = names.find((name = "") => !writable(name));
    if (outside) return `It changed ${outside}, which is outside writes (${writes.join(", ")}).`;
  }
  return undefined;
}

/** What would let a fix run code with the next run's secrets. */
function isProtected({ configDirectory = "ai-tasks" }: Instance, path: string): boolean {
  const config = configDirectory === "" ? ["tasks", "targets"] : [configDirectory];
  const folders = [
    ...config,
    "ai-tasks",
    ...[".github", ".gitea", ".forgejo"].flatMap((forge) => [`${forge}/workflows`, `${forge}/actions`]),
  ];
  return folders.some((folder) => `${path.toLowerCase()}/`.startsWith(`${folder.toLowerCase()}/`));
}
