import { settingsFilesOf, type ToolName } from "../../../tasks/project-tools.js";
import { type ProjectFiles, textsOf } from "../../../tasks/tool-commands.js";

/** A file, or a folder with all that is in it. The glob is from the top of the repository. */
export type Ignored = { glob: string; isFolder: boolean };

/** Where a tool keeps the list of what it passes over. Without a `file`, we only know what to tell the user. */
export type IgnoreList = {
  file?: string;
  /** A path to a line, one text with commas between the paths, a list of JSON, YAML or TOML, or a regular expression. */
  format: "lines" | "commas" | "data" | "pattern";
  /** The keys that lead to the list. */
  keys: string[];
  /** What the list has to begin with, if it is new. */
  first?: string[];
  /** What a new file has to begin with. */
  opening?: string;
  entry(ignored: Ignored): string;
};

/** `automation` is the text of the project's scripts, hooks and workflows. */
export type Project = { repo: ProjectFiles; automation: string };

const withoutAnywhere = (glob: string): string => glob.replace(/^\*\*\//, "");
const asGitignore = ({ glob, isFolder }: Ignored): string => `${withoutAnywhere(glob)}${isFolder ? "/" : ""}`;
const asGlob = ({ glob, isFolder }: Ignored): string => (isFolder ? `${glob}/**` : glob);
/** codespell sees a path with or without "./", and its star matches a slash too. */
const asWildcards = ({ glob, isFolder }: Ignored): string => `*${withoutAnywhere(glob)}${isFolder ? "/*" : ""}`;

function asPattern({ glob, isFolder }: Ignored): string {
  const path = withoutAnywhere(glob)
    .replace(/[^\w/*-]/g, "\\$&")
    .replaceAll("*", "[^/]+");
  return `${glob.startsWith("**/") ? "(^|/)" : "^"}${path}${isFolder ? "/" : "$"}`;
}

const lines = (file: string) => async (): Promise<IgnoreList> => ({
  file,
  format: "lines",
  keys: [],
  entry: asGitignore,
});

/**
 * The tools that would read the state, which is JSON, YAML and Markdown that quotes every mistake that was found.
 * Formatters come last, since they would also read a file that is made for another.
 */
export const IGNORE_LISTS = {
  markdownlint: lines(".markdownlintignore"),
  "markdownlint-cli2": ({ repo }) => inSettings(repo, "markdownlint-cli2", "ignores", ".markdownlint-cli2.yaml"),
  remark: lines(".remarkignore"),
  textlint: async () => ({ file: ".textlintignore", format: "lines", keys: [], entry: asGlob }),
  codespell,
  typos,
  cspell: ({ repo }) => inSettings(repo, "cspell", "ignorePaths", "cspell.json"),
  "pre-commit": async () => ({
    file: ".pre-commit-config.yaml",
    format: "pattern",
    keys: ["exclude"],
    entry: asPattern,
  }),
  yamllint,
  yamlfmt: async ({ repo }) => ({
    ...(await inSettings(repo, "yamlfmt", "exclude", ".yamlfmt.yaml")),
    entry: ({ glob }: Ignored) => withoutAnywhere(glob),
  }),
  dprint: ({ repo }) => inSettings(repo, "dprint", "excludes"),
  biome,
  prettier: lines(".prettierignore"),
  oxfmt: lines(".prettierignore"),
} satisfies Partial<Record<ToolName, (project: Project) => Promise<IgnoreList>>>;

/** A list of globs in the tool's own file, or under its name in package.json. */
async function inSettings(repo: ProjectFiles, tool: ToolName, key: string, newFile?: string): Promise<IgnoreList> {
  const [file] = await settingsFilesOf(repo, tool);
  const isInManifest = !file && new RegExp(`"${tool}"\\s*:\\s*\\{`).test(await textsOf(repo, "package.json"));
  if (isInManifest) return { file: "package.json", format: "data", keys: [tool, key], entry: asGlob };
  return { file: file ?? newFile, format: "data", keys: [key], entry: asGlob };
}

async function biome({ repo }: Project): Promise<IgnoreList> {
  const [file] = await settingsFilesOf(repo, "biome");
  const settings = file ? await textsOf(repo, file) : "";
  const versions = `${settings}\n${await textsOf(repo, "package.json")}`;
  if (/biomejs\.dev\/schemas\/1\.|"@biomejs\/biome"\s*:\s*"[~^]?1\./.test(versions)) {
    return { file, format: "data", keys: ["files", "ignore"], entry: asGlob };
  }
  // Settings that extend others inherit their list, and "**" after that would undo its exclusions.
  const first = /"extends"\s*:/.test(settings) ? undefined : ["**"];
  const canEdit = first !== undefined || /"files"\s*:\s*\{[^{}]*"includes"/.test(settings);
  return {
    file: canEdit ? file : undefined,
    format: "data",
    keys: ["files", "includes"],
    first,
    entry: ({ glob }) => `!${glob}`,
  };
}

/** codespell reads all of its files, and the last `skip` wins. */
async function codespell({ repo }: Project): Promise<IgnoreList> {
  const sections: { file: string; section: string }[] = [];
  for (const file of [".codespellrc", "setup.cfg", "pyproject.toml"]) {
    const section = (await textsOf(repo, file))
      .split(/^(?=\[)/m)
      .find((text) => /^\[(?:tool\.)?codespell\]/.test(text));
    if (section !== undefined) sections.push({ file, section });
  }
  const { file = ".codespellrc" } =
    sections.find(({ section }) => /^\s*skip\s*[=:]/m.test(section)) ?? sections[0] ?? {};
  const keys = file === "pyproject.toml" ? ["tool", "codespell", "skip"] : ["codespell", "skip"];
  return { file, format: "commas", keys, entry: asWildcards };
}

async function typos({ repo }: Project): Promise<IgnoreList> {
  const list = { format: "data" as const, keys: ["files", "extend-exclude"], entry: asGitignore };
  const [own] = await settingsFilesOf(repo, "typos");
  if (own) return { ...list, file: own };
  for (const file of ["pyproject.toml", "Cargo.toml"]) {
    const table = /^\[((?:tool|(?:package|workspace)\.metadata)\.typos)[\].]/m.exec(await textsOf(repo, file))?.[1];
    if (table) return { ...list, file, keys: [...table.split("."), ...list.keys] };
  }
  return { ...list, file: "_typos.toml" };
}

async function yamllint({ repo }: Project): Promise<IgnoreList> {
  const [file = ".yamllint.yaml"] = await settingsFilesOf(repo, "yamllint");
  // It refuses settings that have both kinds of list.
  const readsOtherList = /^ignore-from-file:/m.test(await textsOf(repo, file));
  const keys = [readsOtherList ? "ignore-from-file" : "ignore"];
  return {
    file: readsOtherList ? undefined : file,
    format: "data",
    keys,
    opening: "---\nextends: default\n",
    entry: asGitignore,
  };
}
