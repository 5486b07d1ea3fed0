import type { KnownUnit, Unit } from "../../api/task.js";
import { UserError } from "../../core/errors.js";
import { literalGlob, matcher } from "../../core/globs.js";
import { compare } from "../../core/hash.js";
import { fromRoot, fromTop, plainPath } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Instance } from "../../instance/instance.js";
import { keptFromModel } from "../../instance/secret-files.js";
import type { Unchecked } from "../../state/entry.js";
import type { World } from "../../state/world.js";
import { listKey } from "../../workspace/evidence.js";
import { describeValue, valueForTask } from "../hooks/hook-call.js";
import type { HookRunner } from "../hooks/hook-runner.js";
import { knownUnits } from "./known-units.js";

/** `unchecked` is what `filterFiles` says that it has left out. */
export type Listing = { units: Unit[]; unchecked?: Unchecked };

/** The units in scope, sorted by key: the files that `include` matches, or whatever the task's `scope` returns. */
export async function listUnits(hooks: HookRunner, world: World): Promise<Listing> {
  const { files } = world;
  const { instance } = hooks.services;
  const { root, include } = instance;
  const cases = caseGlobs(instance);
  const exclude = [...instance.exclude, ...cases];
  const isSecret = keptFromModel(instance);
  // A task's own judge may ask no model. If it does, that unit is skipped.
  const isKeptFromJudge = (path: string): boolean => instance.traits.judgeTakesFocus && isSecret(fromTop(root, path));
  if (instance.traits.unitsAreFiles) {
    const paths = hooks.evidence.list(files, listKey({ root, globs: include, ignore: exclude, all: false }));
    const forJudge = paths.filter((path) => !isKeptFromJudge(path));
    return filterFiles(hooks, files, forJudge);
  }
  const known = (): KnownUnit[] => knownUnits(world);
  const call = await hooks.call("scope", files, { include, exclude, known });
  // With a linter the hook is ours, and its name would mean nothing to the user.
  const units = parseUnits(instance.traits.takesAnyRule ? valueForTask(call, "") : valueForTask(call));
  const isCaseFile = matcher(cases);
  const isSpecialFile = (path: string): boolean =>
    ["link", "submodule", "lfs"].includes(files.kind(fromTop(root, plainPath(path))) ?? "");
  const isLeftOut = (path: string): boolean => isCaseFile(path) || isSpecialFile(path) || isKeptFromJudge(path);
  return { units: units.filter(({ path }) => path === undefined || !isLeftOut(path)) };
}

/** The files of tasks' cases are wrong on purpose, so they are never units. */
function caseGlobs({ root, configDirectory }: Instance): string[] {
  const tasks = configDirectory === undefined ? undefined : fromRoot(root, fromTop(configDirectory, "tasks"));
  return tasks === undefined ? [] : [`${literalGlob(tasks)}/*/cases/**`];
}

async function filterFiles(hooks: HookRunner, files: Snapshot, paths: readonly string[]): Promise<Listing> {
  const { include } = hooks.services.instance;
  const call = await hooks.callIfDefined("filterFiles", files, { paths: [...paths], include });
  const asUnit = (path: string): Unit => ({ key: path, path });
  if (!call) return { units: paths.map(asUnit) };
  const value = valueForTask(call);
  if (!Array.isArray(value)) {
    throw new UserError(`filterFiles must return an array of paths, but returned ${describeValue(value)}.`);
  }
  const kept = new Set(value);
  return { units: paths.filter((path) => kept.has(path)).map(asUnit), unchecked: call.unchecked };
}

function parseUnits(value: unknown): Unit[] {
  if (!Array.isArray(value)) {
    throw new UserError(`scope must return an array of units, but returned ${describeValue(value)}.`);
  }
  const keys = new Set<string>();
  for (const [index, unit] of value.entries()) {
    const hasKey = typeof unit?.key === "string" && unit.key !== "";
    if (!hasKey || (unit.path !== undefined && typeof unit.path !== "string")) {
      throw new UserError(
        `scope must return units as { key, path? }, both strings, but item ${index} is ${describeValue(unit)}.`,
      );
    }
    if (keys.has(unit.key)) {
      throw new UserError(`scope returned the key ${JSON.stringify(unit.key)} twice. Keys must be unique.`);
    }
    keys.add(unit.key);
  }
  return (value as Unit[]).toSorted((a, b) => compare(a.key, b.key));
}
