import { basename, join } from "node:path";
import { z } from "zod";
import { compare } from "../core/hash.js";
import type { Skill } from "../instance/agent-setup.js";
import { errorIn } from "./error-location.js";
import { parseFrontMatter } from "./parse-yaml.js";
import { namesIn, readText, readTextTree, shown } from "./read-files.js";
import { parse, text, withoutEmpty } from "./value-schemas.js";

// Skills are shared with other tools, which add keys of their own.
const skillSchema = z.preprocess(
  withoutEmpty,
  z.object({ name: text.optional(), description: text }, "must be a name and a description."),
);

/** The skills of a directory of `<name>/SKILL.md`, or the one skill that the directory itself is. */
export function loadSkills(top: string, directory: string): Skill[] {
  const own = loadSkill(top, directory);
  if (own) return [own];
  const names = namesIn(directory)
    .filter((name) => !name.startsWith("."))
    .sort(compare);
  const skills: Skill[] = [];
  for (const name of names) {
    const skill = loadSkill(top, join(directory, name));
    if (skill) skills.push(skill);
  }
  return skills;
}

function loadSkill(top: string, folder: string): Skill | undefined {
  const file = namesIn(folder).find((name) => name.toLowerCase() === "skill.md");
  if (file === undefined) return undefined;
  const path = join(folder, file);
  const skillText = readText(top, path);
  const { data, origin } = parseFrontMatter(skillText, shown(top, path));
  const { name = basename(folder), description } = parse(skillSchema, data, origin);
  if (/[/\\]/.test(name)) {
    throw errorIn(origin, ["name"], `A skill's name cannot hold a slash. Write "${basename(folder)}".`);
  }
  const others = readTextTree(folder, (other) => other !== file);
  return { name, description, files: { "SKILL.md": skillText, ...others } };
}
