import { settingsFilesOf } from "../../../tasks/project-tools.js";
import { textsOf } from "../../../tasks/tool-commands.js";
import type { Style } from "../edits/splice.js";
import type { Project } from "./ignore-lists.js";

const DEFAULT_WIDTH = 80;
const WIDTH = /(?:printWidth|print-width|lineWidth|max_line_length)["'\s:=]+(\d+)/;
const OTHER_LAYOUT =
  /(?:tabWidth|tab-width|indentWidth|indent_size)["'\s:=]+(?!2\b)\d|(?:endOfLine|end[-_]of[-_]line)["'\s:=]+cr|(?:proseWrap|prose-wrap)["'\s:=]+(?:always|never)|indent_style *= *tab/;
/** Settings that come from a package could say anything. */
const SHARED_SETTINGS =
  /"prettier"\s*:\s*"(?![\d~^>*]|latest|catalog:)|\brequire\(|^import (?!type)|^export \{|^["']?@?[\w/-]+["']?$/m;

/** `isUsual` is false where Prettier might lay our own YAML out differently. Settings may be code, so this reads only their text. */
export async function formatterStyle({ repo, automation }: Project): Promise<Style & { isUsual: boolean }> {
  const files = await Promise.all((["prettier", "oxfmt", "biome"] as const).map((tool) => settingsFilesOf(repo, tool)));
  const settings = await textsOf(repo, [...files.flat(), "package.json"]);
  const all = [settings, automation, await editorConfigForYaml(repo)].join("\n");
  return {
    width: Number(WIDTH.exec(all)?.[1] ?? DEFAULT_WIDTH),
    quote: /singleQuote["'\s:=]+true|--single-quote/.test(all) ? "'" : '"',
    isUsual: !OTHER_LAYOUT.test(all) && !SHARED_SETTINGS.test(settings),
  };
}

/** The last value of each key, among the sections for all files and for YAML. */
async function editorConfigForYaml(repo: Project["repo"]): Promise<string> {
  const sections = (await textsOf(repo, ".editorconfig")).split(/^(?=\[)/m);
  const forYaml = sections.filter((section) => /^\[(?:\*+|.*\byml\b.*)\]/.test(section)).join("\n");
  const byKey = new Map([...forYaml.matchAll(/^\s*(\w+) *=.*/gm)].map(([line, key]) => [key, line]));
  return [...byKey.values()].join("\n");
}
