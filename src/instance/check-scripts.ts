import { posix } from "node:path";
import { isRecord } from "../core/is-record.js";
import { withoutBom } from "../core/text.js";

// Which scripts a shell command runs, as far as its words tell.

export type Scripts = ReadonlyMap<string, string>;

const INTERPRETER = /^(?:(?:ba|da|z)?sh|source|\.|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|pwsh)$/;
/** Words that may stand before the program or the script. */
const LEADING_WORD = /^(?:\w+=.*|-.*|if|then|else|do|!|env|exec|time|cross-env|npx|pnpm|yarn|uv|poetry|bundle|go|run)$/;
/** With one of these, an interpreter takes its files as data, or its program from somewhere else. */
const RUNS_NO_FILE = /^(?:-c|-m|-n|--check|--eval|--test|test)$/;

const INNER_SCRIPT = /\b(?:ba|da|z)?sh +-\w*c +(["'])(.*?)\1/gs;

/** The `scripts` of a package.json. Empty if it cannot be read. */
export function scriptsOf(manifest = "{}"): Scripts {
  try {
    const { scripts } = JSON.parse(withoutBom(manifest));
    return new Map(Object.entries(isRecord(scripts) ? scripts : {}).map(([name, text]) => [name, String(text)]));
  } catch {
    return new Map();
  }
}

/** The commands, and the text of each package script that they lead to. */
export function withScriptsReached(commands: readonly string[], scripts: Scripts): string[] {
  const reached = new Set(commands);
  // The loop also visits the texts that it adds.
  for (const command of reached) {
    for (const [name, text] of scripts) if (namesScript(command, name)) reached.add(text);
  }
  return [...reached];
}

/** A package manager also runs the scripts whose names have "pre" or "post" in front. Some runners take "lint:*". */
export function namesScript(command: string, name: string): boolean {
  const names = [name, name.replace(/^(?:pre|post)/, "")];
  return wordsOf(command.replace(/\bnpm t\b/g, "npm test")).some((written) => {
    const word = written.replace(/^p?npm:/, "");
    return names.some((each) => (/.\*$/.test(word) ? each.startsWith(word.replace(/\*+$/, "")) : each === word));
  });
}

/** The paths that a command runs as programs. Those that it only reads, as `grep x notes.md` does, are not among them. */
export function programsRunBy(command: string): string[] {
  const programs = [...command.matchAll(INNER_SCRIPT)].flatMap(([, , script = ""]) => programsRunBy(script));
  let folder = ".";
  for (const step of withoutTexts(command).split(/[\n;&|]+/)) {
    const words = wordsOf(step);
    const [program, ...operands] = words.filter((word) => !LEADING_WORD.test(word));
    if (program === undefined) continue;
    if (program === "cd") folder = posix.join(folder, operands[0] ?? ".");
    const runsFile = INTERPRETER.test(posix.basename(program)) && !words.some((word) => RUNS_NO_FILE.test(word));
    // The first operands may be the values of flags, as in `node --import tsx check.ts`.
    const script = runsFile ? (operands.find((word) => /[./]/.test(word)) ?? operands[0]) : undefined;
    programs.push(...[program, script].flatMap((path) => (path ? posix.join(folder, path) : [])));
  }
  return programs;
}

/** Puts a path that no file has in the place of each quoted text or substitution, which may hold any sign of the shell. */
function withoutTexts(command: string): string {
  return command.replace(/'[^']*'|"[^"]*"|`[^`]*`|\$\([^()]*\)/g, (text) => (/[\s;&|(`]/.test(text) ? "/.../" : text));
}

function wordsOf(command: string): string[] {
  return command
    .replace(/["']|\$PWD\//g, "")
    .split(/[\s;&|()]+/)
    .filter(Boolean);
}
