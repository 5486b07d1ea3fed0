import picomatch from "picomatch";
import { codeOnly, GO, PYTHON, SCRIPT, surplus, wordsOf } from "../code-only.js";

/** What tells a linter which rules to apply, and to which files. */
export const isLinterSetting: (path: string) => boolean = picomatch(
  [
    "**/.*{ignore,rc,rc.*}",
    "**/{eslint,stylelint,oxlint}.config.*",
    "**/{eslint-suppressions,package,tsconfig*,jsconfig*,pyrightconfig,biome,deno}.json{,c}",
    "**/{pyproject,ruff,.ruff,ty,Cargo,clippy,.clippy,lychee,typos,_typos,.typos,revive}.toml",
    "**/{mypy,.mypy,tox,.vale,_vale}.ini",
    "**/{setup.cfg,.flake8,pylintrc,.editorconfig,go.mod,go.work,staticcheck.conf,Makefile,accept.txt}",
    "**/.{golangci,markdownlint,rubocop,swiftlint,yamllint,pre-commit-config}*",
  ],
  { dot: true },
);

/** Each is taken to the end of its line, so that widening one counts as a new one. */
const DIRECTIVES = [
  /\b(?:noqa|nosec|nolint\w*|nosemgrep|nosonar|no_type_check)\b/,
  /\b(?:type|pyright|ty|pyrefly|lint|ruff)\s*:\s*(?:file-)?(?:ignore|disable)/,
  /#\s*(?:mypy|pyright|pylint|flake8|ruff|isort|rubocop|fmt|shellcheck)[: ]/,
  /\b(?:eslint|oxlint|tslint|stylelint|markdownlint|swiftlint|revive)[-:](?:disable|configure|env)/,
  /\/\*\s*(?:eslint|globals?|exported)\s[^*]*/,
  /@ts-(?:ignore|expect-error|nocheck)|\b(?:biome|deno-lint|prettier|phpstan)-ignore|\$FlowFixMe/,
  /@(?:type|param|returns?)\s*\{(?:any|\*|\?)\}|@type\s*\{.*\}\s*\*\/\s*\(/,
  /\/\/\s*(?:go:build|\+build)|\bCode generated\b|@generated\b/,
  /(?:<!--|\/\*|\.\.|\/\/)\s*vale\s/,
  /#!?\[(?:allow|expect)\(|@Suppress\w*|#pragma\s+(?:warning|\w+ diagnostic)/,
];
const DIRECTIVE = new RegExp(`(?:${DIRECTIVES.map(({ source }) => source).join("|")}).*`, "gi");

const SWITCHES_ON = /\w[-:]enable\b|\bvale on\b|\b(?:pylint|fmt|isort): *(?:enable|on)\b|-ignore-end\b/;

const TYPESCRIPT = /\.(?:[cm]?tsx?|vue|svelte|astro)$/;
const IMPORT_CLAUSE = /\b(?:import|export)\s+(?:type\s+)?(?:\w+\s*,\s*)?(?:\{[^}]*\}|\*\s*as\b)/g;

/** Code that makes a linter stop looking. A fix may keep those that are there, but add or alter none. */
const ESCAPES: { files: RegExp; pattern: RegExp; name: string }[] = [
  { files: TYPESCRIPT, pattern: /\bas\b(?!\s+const\b)\s*[\w$.]*/g, name: "a cast" },
  { files: /\.[cm]?ts$/, pattern: /(?:[=(,:[]|\breturn)\s*<[^<>\n]+>(?!\s*\(.*=>)/g, name: "a cast" },
  { files: TYPESCRIPT, pattern: /(?<!\.)\bany\b/g, name: "the type any" },
  { files: TYPESCRIPT, pattern: /(?:\b\w+|[)\]])!(?!=)/g, name: "a non-null assertion" },
  { files: TYPESCRIPT, pattern: /\bdeclare\s+\w/g, name: "a declaration with no code behind it" },
  { files: SCRIPT, pattern: /\bvoid[\s(]+[\w$.]+\)?\s*(?:;|$)/gm, name: "a use that does nothing" },
  { files: SCRIPT, pattern: /\bJSON\.parse\(\s*JSON\.stringify\(|\beval\(/g, name: "a call that hides a type" },
  { files: SCRIPT, pattern: /\bif\s*\(\s*(?:false|0)\s*\)/g, name: "a branch that never runs" },
  {
    files: SCRIPT,
    pattern: /\bexport(?=\s+(?:const|let|var|async|function|class|type|interface|enum)\b)/g,
    name: "a new export",
  },
  { files: PYTHON, pattern: /\b__all__\b/g, name: "a new export" },
  { files: PYTHON, pattern: /\bcast\b(?:\([^,\n]*)?/g, name: "a cast" },
  { files: PYTHON, pattern: /\bAny\b/g, name: "the type Any" },
  {
    files: PYTHON,
    pattern: /\b(?:[gs]etattr|eval|exec|__import__|globals|locals)\(/g,
    name: "a call that hides a name",
  },
  {
    files: PYTHON,
    pattern: /\bif\s+(?:False|0|not\s+(?:\w+\.)?TYPE_CHECKING)\s*:/g,
    name: "a branch that is not checked",
  },
  { files: PYTHON, pattern: /\b(\w+)\s+as\s+\1\b|^\s*del\s+\w+\s*$/gm, name: "a use that does nothing" },
  { files: GO, pattern: /\bany\(|\binterface\{\}\(|\bunsafe\.Pointer\(/g, name: "a cast" },
  {
    files: /\.(?:[cm]?[jt]sx?|pyi?|go|rs)$/,
    pattern: /(?<![\w$.])_(?![\w$(.])/g,
    name: "an underscore in place of a name",
  },
];

/** How a change to one file would quieten a linter and leave the problem, if it would. */
export function howItSilences(path: string, before: string, after: string): string | undefined {
  const [directive] = surplus(directivesIn(after), directivesIn(before));
  if (directive) return `the comment ${JSON.stringify(directive.slice(0, 80))}`;
  if (widensExemption(before, after)) return "the moving or removal of a comment that switches it on again";

  const [oldCode = "", newCode = ""] = [before, after].map((text) =>
    codeOnly(path, text, { strings: true }).replace(IMPORT_CLAUSE, ""),
  );
  const change = (pattern: RegExp): number =>
    (newCode.match(pattern)?.length ?? 0) - (oldCode.match(pattern)?.length ?? 0);
  const isAdded = (pattern: RegExp): boolean =>
    surplus(newCode.match(pattern) ?? [], oldCode.match(pattern) ?? []).length > 0;
  const added = ESCAPES.find(({ files, pattern }) => files.test(path) && isAdded(pattern));
  if (added) return added.name;

  // mypy does not look into a function that has no annotations.
  const losesResultType = change(/\)\s*->/g) < Math.min(0, change(/\bdef\s/g));
  if (PYTHON.test(path) && (losesResultType || losesParameterType(oldCode, newCode)))
    return "the removal of an annotation";

  const oldWords = new Set(wordsOf(oldCode));
  const renamed = wordsOf(newCode).find((word) => !oldWords.has(word) && oldWords.has(word.replace(/^_+/, "")));
  return renamed && `the name ${renamed}`;
}

function directivesIn(text: string): string[] {
  return (text.match(DIRECTIVE) ?? []).map((found) => found.trim());
}

/** Whether a stretch that the linter passes over has lost its end, but not its start. */
function widensExemption(before: string, after: string): boolean {
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const count = (lines: string[]): number => lines.filter((line) => SWITCHES_ON.test(line)).length;
  const lostStarts = directivesIn(before).length - directivesIn(after).length;
  if (count(oldLines) === 0 || lostStarts > 0) return false;
  if (count(newLines) < count(oldLines)) return true;
  // Whether the comment was moved or the code, a line has crossed it.
  const linesAboveEnds = (lines: string[]): string[] =>
    lines.slice(
      0,
      lines.findLastIndex((line) => SWITCHES_ON.test(line)),
    );
  const [oldAbove, newAbove] = [linesAboveEnds(oldLines), linesAboveEnds(newLines)];
  const leftBelow = surplus(oldLines.slice(oldAbove.length), newLines.slice(newAbove.length));
  return surplus(newAbove, oldAbove).some((line) => /\w/.test(line) && leftBelow.includes(line));
}

/** A Python parameter with no annotation has the type Any. */
function losesParameterType(oldCode: string, newCode: string): boolean {
  const [oldParameters, newParameters] = [parametersIn(oldCode), parametersIn(newCode)];
  const gone = surplus(oldParameters, newParameters);
  return surplus(newParameters, oldParameters).some((parameter) => gone.includes(`${parameter}:`));
}

/** As "function.name", with a colon after one that has an annotation. */
function parametersIn(code: string): string[] {
  return [...code.matchAll(/\bdef\s+(\w+)(\([\s\S]*?\))\s*(?:->|:)/g)].flatMap(([, name, list = ""]) =>
    [...list.replace(/\[[^[\]]*\]/g, "").matchAll(/[(,][\s*]*(\w+:?)/g)].map(([, parameter]) => `${name}.${parameter}`),
  );
}
