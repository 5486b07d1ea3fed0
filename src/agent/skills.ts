import { FileError } from "../core/errors.js";
import { collapse } from "../core/text.js";
import type { Skill } from "../instance/agent-setup.js";

/** Not a folder of the repository: `read` serves it from the task's skills. */
const FOLDER = "@skills";

export function skillsList(skills: readonly Skill[]): string {
  if (skills.length === 0) return "";
  return [
    "## Skills\n\nWhen a skill fits the work, read its file first. The files that it names are in the same folder.\n",
    ...skills.map(({ name, description }) => `- ${name}: ${collapse(description)} (${FOLDER}/${name}/SKILL.md)`),
  ].join("\n");
}

export function isSkillPath(path: string): boolean {
  return path.startsWith(`${FOLDER}/`);
}

/** Undefined for a path outside every skill. */
export function readSkillFile(skills: readonly Skill[], path: string): string | undefined {
  const skill = skills.find(({ name }) => `${path}/`.startsWith(`${FOLDER}/${name}/`));
  if (!skill) return undefined;
  const file = path.slice(`${FOLDER}/${skill.name}/`.length);
  if (Object.hasOwn(skill.files, file)) return skill.files[file];
  const names = Object.keys(skill.files).slice(0, 100).join(", ");
  throw new FileError(`${path} is not a file of the skill ${skill.name}, which has: ${names}.`);
}
