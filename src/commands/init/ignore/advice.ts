import { STATE_FOLDER } from "../../../core/paths.js";
import { settingsFilesOf } from "../../../tasks/project-tools.js";
import { textsOf } from "../../../tasks/tool-commands.js";
import type { Project } from "./ignore-lists.js";

const ESLINT_FOR_DATA =
  /"(?:@eslint\/(?:json|markdown)|eslint-plugin-(?:jsonc?|yml|markdown|mdx)|@antfu\/eslint-config)"/;
const PRETTIER_WITH_OTHER_LIST = /\bprettier [^\n&;]*?--ignore-path[ =]["'\\]*([\w./-]+)[^\n&;]*/g;

/** For tools whose settings are code or have no list, and for commands that read another list than the one we edit. */
export async function adviceOnOtherTools(project: Project): Promise<string[]> {
  const { repo, automation } = project;
  const eslintSettings = await textsOf(repo, [...(await settingsFilesOf(repo, "eslint")), ".eslintignore"]);
  const valeSettings = await textsOf(repo, await settingsFilesOf(repo, "vale"));
  const advice: string[] = [];
  if (eslintSettings && ESLINT_FOR_DATA.test(automation) && !eslintSettings.includes(STATE_FOLDER)) {
    advice.push(`So that ESLint leaves our files alone, add to its settings:\n{ ignores: ["**/${STATE_FOLDER}/"] }`);
  }
  if (valeSettings && !`${valeSettings}${automation}`.includes(`${STATE_FOLDER}/`)) {
    advice.push(`If Vale reads the whole repository, give it this flag:\n--glob='!*${STATE_FOLDER}/*'`);
  }
  for (const [line, file = ""] of automation.matchAll(PRETTIER_WITH_OTHER_LIST)) {
    if (line.includes(".prettierignore") || (await textsOf(repo, file)).includes(STATE_FOLDER)) continue;
    // The state is committed, so it must not go into .gitignore.
    const isGitignore = file.endsWith(".gitignore");
    advice.push(
      isGitignore
        ? `Prettier is run with --ignore-path ${file}, so it does not read .prettierignore. Add to that command:\n--ignore-path .prettierignore`
        : `So that Prettier leaves our files alone, add to ${file}:\n${STATE_FOLDER}/`,
    );
  }
  return [...new Set(advice)];
}
