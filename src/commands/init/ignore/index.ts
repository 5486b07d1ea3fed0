import { STATE_FOLDER } from "../../../core/paths.js";
import type { InitFile } from "../../../report/init-text.js";
import { hasSettings, isNamedIn, settingsFilesOf, type ToolName } from "../../../tasks/project-tools.js";
import { automationOf, type ProjectFiles, textsOf } from "../../../tasks/tool-commands.js";
import { addToIniList } from "../edits/ini.js";
import { addToJsonList } from "../edits/json.js";
import { appendLines, type Style } from "../edits/splice.js";
import { addToTomlList } from "../edits/toml.js";
import { addToYamlList, addToYamlPattern } from "../edits/yaml.js";
import { type Changes, createFile, editFile, joinChanges } from "../write-files.js";
import { adviceOnOtherTools } from "./advice.js";
import { formatterStyle } from "./formatter-style.js";
import { IGNORE_LISTS, type Ignored, type IgnoreList, type Project } from "./ignore-lists.js";

const STATE: Ignored = { glob: `**/${STATE_FOLDER}`, isFolder: true };

/** `tasks` is the folder of the repository's own tasks, if it has any. `ownFiles` are the YAML that init wrote. */
export type Ours = { tasks?: string; ownFiles: string[] };

export async function readProject(repo: ProjectFiles): Promise<Project> {
  const scripts = await textsOf(repo, ["package.json", "{,.}lefthook.{yml,yaml}", "Taskfile.{yml,yaml}", ".husky/*"]);
  return { repo, automation: `${await automationOf(repo)}\n${scripts}` };
}

/** Keeps the state out of the formatters, linters and spell checkers that the repository uses. */
export async function keepToolsAway(top: string, project: Project, { tasks, ownFiles }: Ours): Promise<Changes> {
  const style = await formatterStyle(project);
  // The files of cases are wrong on purpose.
  const folders = [STATE, ...(tasks ? [{ glob: `${tasks}/*/cases`, isFolder: true }] : [])];
  const parts: Changes[] = [];
  for (const tool of Object.keys(IGNORE_LISTS) as (keyof typeof IGNORE_LISTS)[]) {
    if (!(await isUsed(project, tool))) continue;
    const made = joinChanges(parts).files.filter(
      ({ path, action }) => action === "created" && /\.(?:json|yaml)$/.test(path),
    );
    const own = (await mayRefuseOwnFiles(project, tool, style.isUsual))
      ? [...ownFiles, ...made.map(({ path }) => path)]
      : [];
    // Biome takes front matter for Markdown, and would spoil it.
    if (tasks && (tool === "biome" || (tool === "prettier" && !style.isUsual))) own.push(`${tasks}/*/task.md`);
    const ignored = [...folders, ...own.map((glob) => ({ glob, isFolder: false }))];
    parts.push(addToList(top, tool, await IGNORE_LISTS[tool](project), ignored, style));
  }
  parts.push(await keepExclusionUseful(top, project), { files: [], next: await adviceOnOtherTools(project) });
  const { files, next } = joinChanges(parts);
  // Several tools may share a file, which has changed if it has for any of them.
  const byPath = new Map<string, InitFile>();
  for (const file of files) {
    if ((byPath.get(file.path)?.action ?? "kept") === "kept") byPath.set(file.path, file);
  }
  return { files: [...byPath.values()], next };
}

async function isUsed({ repo, automation }: Project, tool: ToolName): Promise<boolean> {
  // pre-commit does nothing without its file, and its name is also that of a git hook.
  if (tool !== "pre-commit" && isNamedIn(automation, tool)) return true;
  if (!tool.startsWith("markdownlint")) return hasSettings(repo, tool);
  // The two commands of markdownlint share their rules, but not their lists. Where neither is named, it may be either.
  const isEitherNamed = isNamedIn(automation, "markdownlint") || isNamedIn(automation, "markdownlint-cli2");
  if (!isEitherNamed && (await hasSettings(repo, "markdownlint"))) return true;
  return tool === "markdownlint-cli2" && hasSettings(repo, tool);
}

/** What we write is laid out as Prettier has it by default, and has words that a dictionary may lack. */
async function mayRefuseOwnFiles({ repo }: Project, tool: ToolName, isUsualStyle: boolean): Promise<boolean> {
  if (["prettier", "oxfmt", "biome"].includes(tool)) return !isUsualStyle;
  if (tool === "dprint") return /yaml|prettier/.test(await textsOf(repo, await settingsFilesOf(repo, tool)));
  return ["cspell", "yamllint", "yamlfmt"].includes(tool);
}

function addToList(top: string, tool: string, list: IgnoreList, ignored: Ignored[], style: Style): Changes {
  const { file, keys } = list;
  let missing = ignored;
  const edited =
    file &&
    editFile(top, file, (text) => {
      missing = ignored.filter((each) => !isListed(text, list, each));
      return missing.length === 0 ? text : withEntries(file, text, list, missing.map(list.entry), style);
    });
  if (edited) return { files: [edited], next: [] };
  const where = [keys.join("."), file ?? "its settings"].filter(Boolean).join(" in ");
  return {
    files: [],
    next: [`So that ${tool} leaves our files alone, add to ${where}:\n${missing.map(list.entry).join("\n")}`],
  };
}

/** A person may have listed the state in words of their own. In TOML and INI, other tools' lists may share the file. */
function isListed(text: string, { keys, entry }: IgnoreList, ignored: Ignored): boolean {
  const plain = (words: string): string => words.replaceAll("\\", "");
  const sections = text.replace(/^\s*(?:#|;|\/\/).*/gm, "").split(/^(?=\[)/m);
  const own = sections.filter((section) => section.includes(keys.at(-1) ?? "")).join("");
  return plain(own).includes(ignored === STATE ? STATE_FOLDER : plain(entry(ignored)));
}

function withEntries(
  file: string,
  text: string,
  list: IgnoreList,
  entries: string[],
  style: Style,
): string | undefined {
  const { format, keys, first, opening = "" } = list;
  const [key = "", innerKey = ""] = keys;
  if (format === "lines") return appendLines(text, entries.join("\n"));
  if (format === "commas" && !file.endsWith(".toml")) return addToIniList(text, key, innerKey, entries);
  if (format === "pattern") return addToYamlPattern(text, key, entries);
  if (file.endsWith(".toml")) return addToTomlList(text, keys, entries, format === "commas");
  // Formatters put each item of a list in package.json on a line of its own.
  if (/\.jsonc?$/.test(file))
    return addToJsonList(text || "{}\n", keys, entries, file === "package.json" ? 0 : style.width, first);
  return /\.(?:ya?ml|yamllint|yamlfmt)$/.test(file) ? addToYamlList(text || opening, key, entries, style) : undefined;
}

/** One of pre-commit's own hooks fails on an `exclude` that matches no file, and there is no state before the first run. */
async function keepExclusionUseful(top: string, { repo }: Project): Promise<Changes> {
  const isChecked = (await textsOf(repo, ".pre-commit-config.yaml")).includes("check-useless-excludes");
  const hasState = (await repo.list(`${STATE.glob}/**`)).length > 0;
  return { files: isChecked && !hasState ? [createFile(top, `${STATE_FOLDER}/.gitkeep`, "")] : [], next: [] };
}
