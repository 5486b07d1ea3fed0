import { NO_RULE, type Warning } from "../warning.js";

const FORMS = [
  /^(?<path>\S[^:]*?)\((?<line>\d+),\d+\): (?<text>.+)$/,
  // `go vet` names itself before an error of the compiler. markdownlint has no colon before its message.
  /^(?:vet: )?(?<path>(?:file:)?[^\s:][^:]*):(?<line>\d+)(?::\d+)*(?:: ?| )(?<text>\D.*)$/,
];

/** Other indented lines are often quoted source. */
const INDENTED_WARNING = /^\s+[^:]+\.\w+:\d+(?::\d+)?(?::| -) (?:error|warning)\b/;

/** Where tsc, markdownlint and flake8, Vale, and mypy and golangci-lint put the rule. */
const RULES = [
  /^(?<rule>[A-Z]+\d+)(?:\/[\w/-]+)?:? (?<message>.+)$/,
  /^(?<rule>[\w-]+\.[\w.-]+):(?<message>.+)$/,
  /^(?<message>.+?) +[[(](?<rule>[a-z][\w/-]*)[\])]$/,
];

const CRASH =
  /^(?:Traceback \(most recent call last\)|panic: |thread '.*panicked|error TS\d+:| +at .+:\d+:\d+\)?$)|: INTERNAL ERROR/m;
/** JSON, a table of warnings below each file's name, an arrow to the place, or the place in words. */
const ANOTHER_FORMAT =
  /^\s*(?:\{\s*"|\[\s*\{)|^ +\d+:\d+ +(?:error|warning|suggestion) |^ *--> .+:\d+|: line \d+, col \d+/m;

/** Lines that are no warning are passed over, since most linters print a summary too. */
export function parseLines(output: string): Warning[] {
  if (CRASH.test(output)) throw new Error("It shows that the linter did not finish.");
  const warnings: Warning[] = [];
  let last: Warning | undefined;
  let lastIndent = 0;
  for (const line of output.split(/\r?\n/)) {
    // Pyright indents its warnings. Only what is indented further explains one.
    const indent = line.search(/\S/);
    if (last && indent > lastIndent) {
      last.explanation = `${last.explanation ?? ""} ${line.trim()}`;
      continue;
    }
    last = indent === 0 || INDENTED_WARNING.test(line) ? parseLine(line.trim()) : undefined;
    lastIndent = indent;
    if (last) warnings.push(last);
  }
  if (warnings.length === 0 && ANOTHER_FORMAT.test(output)) throw new Error("It is in another format.");
  return warnings;
}

function parseLine(line: string): Warning | undefined {
  const { path, line: number, text } = firstMatch(FORMS, line);
  // A note belongs to the warning before it, and the path of a log line is the start of a time.
  if (!path || !text || text.startsWith("note:") || /(?:^|[\s[T])\d\d?$/.test(path)) return undefined;
  const said = text.replace(/^(?:- )?(?:error|warning):? /, "");
  const { rule = NO_RULE, message = said } = firstMatch(RULES, said);
  return { path, line: Number(number) || undefined, rule, message };
}

function firstMatch(patterns: readonly RegExp[], text: string): Record<string, string | undefined> {
  return patterns.map((pattern) => pattern.exec(text)?.groups).find(Boolean) ?? {};
}
