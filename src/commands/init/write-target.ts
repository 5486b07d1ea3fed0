import { posix } from "node:path";
import { type LoadedTarget, loadTarget } from "../../config/load-target.js";
import { insert, splice } from "./edits/splice.js";
import { addToMap, yamlMapOf } from "./edits/yaml.js";
import type { Offer } from "./offer-tasks.js";
import type { Repository } from "./open-repository.js";
import { schemaLine, targetFile } from "./starter-files.js";
import { type Changes, createFile, editFile } from "./write-files.js";

const OUR_OPENING = "# The tasks that run here.";
const OUR_SCHEMA_LINE =
  /^# yaml-language-server: \$schema=https:\/\/raw\.githubusercontent\.com\/\S+\/schemas\/target\.json\r?\n/;

/** `name` is the target that the user asked for, and `uses` is where workflows find the Action. */
export type TargetPlan = { name?: string; tasks: string[]; offers: Offer[]; uses: string; isUsesChosen: boolean };

export function loadTargets({ checkout, config }: Repository): Promise<LoadedTarget[]> {
  return Promise.all([...config.targets].map(([name, files]) => loadTarget(checkout.top, name, files)));
}

/** Writes a first target, or enables the tasks that no target lists in the one that there is. */
export function writeTarget(
  { checkout: { top }, directory }: Repository,
  targets: LoadedTarget[],
  plan: TargetPlan,
): Changes {
  const { name, tasks, offers, uses, isUsesChosen } = plan;
  const target = targets.find((each) => each.name === name) ?? targets[0];
  if (!target) {
    const path = posix.join(directory, "targets", `${name ?? "repository"}.yml`);
    return { files: [createFile(top, path, targetFile(tasks, offers, uses))], next: [] };
  }
  const path = target.origin.file;
  const unlisted = tasks.filter((id) => !targets.some(({ entries }) => entries.has(id)));
  const isPlainlyMeant = /\.ya?ml$/.test(path) && (name === undefined ? targets.length === 1 : name === target.name);
  const edit = (text: string): string | undefined =>
    withTasks(isUsesChosen ? withSchemaLine(text, uses) : text, unlisted);
  const file = isPlainlyMeant ? editFile(top, path, edit) : undefined;
  if (file) return { files: [file], next: [] };
  return { files: [{ path, action: "kept" }], next: unlisted.length > 0 ? [howToEnable(path, unlisted)] : [] };
}

export function howToEnable(target: string, ids: string[]): string {
  const entries = ids.map((id) => `  ${id}: {}`).join("\n");
  return `To have ${ids.join(" and ")} run every night, add to the tasks in ${target}:\n${entries}\nThen run this again.`;
}

function withSchemaLine(text: string, uses: string): string {
  const old = OUR_SCHEMA_LINE.exec(text)?.[0];
  if (old) return splice(text, 0, old.length, schemaLine(uses, "target"));
  return text.startsWith(OUR_OPENING) ? insert(text, 0, schemaLine(uses, "target")) : text;
}

function withTasks(text: string, ids: string[]): string | undefined {
  let edited: string | undefined = text;
  for (const id of ids) {
    if (edited === undefined) break;
    // The comment that offered the task has done its job.
    const unoffered: string = edited.replace(new RegExp(`^ *# ${id}: \\{\\} # .*\\r?\\n`, "m"), "");
    edited = addToMap(unoffered, yamlMapOf(unoffered)?.get("tasks"), `${id}: {}`);
  }
  return edited !== undefined && yamlMapOf(edited) ? edited : undefined;
}
