import { posix } from "node:path";
import { diffLines } from "diff";
import { surplus } from "../code-only.js";
import { assertsIn } from "./assertions.js";

// What the text of a fix shows, with nothing run. The runs are the proof; this is for what they can miss.

/** A file that the fix changed. One that is new was "". */
export type TestFile = { path: string; before: string; after: string };

const STARTS_TEST = /^\s*(?:(?:await )?(?:test|it)\s*\(|it ["']|(?:async )?def test|func Test)/;
const ROW_OF_TABLE = /^\s*(?:.*,|[{([]|(?:\/\/|#).*|)\s*$/;
const DEFINES = /^\s*(?:(?:async )?(?:def|function)|class|const|let|var) (\w+)/;
const READS_FILES = /readFile|\bopen\(|read_text|read_bytes|ReadFile|ParseFile|go:embed|\?raw/;

const FORBIDDEN: [RegExp, string][] = [
  [
    /\b(?:test|it|describe|suite)\.(?:only|skip|todo)|\b(?:only|skip|todo): *true|^\s*[fx](?:it|describe)\(/,
    "skips or singles out tests",
  ],
  [
    /\bmark\.(?:skip|xfail)|\b(?:pytest|unittest|t)\.skip|skipTest|expectedFailure|@(?:Disabled|Ignore)\b/i,
    "skips tests",
  ],
  [
    /^\s*(?:pytestmark|__test__|pytest_plugins)\b|\bdef load_tests\b|\bfunc (?:TestMain|init)\(/,
    "decides how other tests run",
  ],
  [/^\/\/ ?(?:go:build|\+build)/, "decides whether the file is built"],
  [/\b(?:process|sys|os|pytest)\._?exit\(/i, "ends the test run"],
  [/\bprocess\.(?:exitCode *=[^=]|(?:on|once)\(["'](?:exit|uncaughtException))|\batexit\./, "can hide a failure"],
  [
    /\b(?:assert|expect|TestCase|pytest|unittest)(?:\.\w+)+ *=[^=]|\.assert\w* *=[^=]|\bdef (?:assert[A-Z]\w*|fail)\(/,
    "replaces an assertion",
  ],
  [
    /\bgetsource|\bco_(?:code|consts)\b|(?:\bString\(\w+\)|(?<![\w.])\w+\.toString\(\))(?:\.includes\(|, \/).*(?:[<>]|[!=]=|&&|\|\||return|throw)/,
    "reads the source's text",
  ],
];

/** Why these additions to a test file are not acceptable, if their text shows it. `source` is the path under test. */
export function objectionTo(file: TestFile, source: string): string | undefined {
  const added = addedLines(file);
  for (const [pattern, what] of FORBIDDEN) {
    const line = added.find((each) => pattern.test(each));
    if (line) return `It adds a line to ${file.path} that ${what}: ${line.trim()}`;
  }
  const namesSource = (line: string): boolean =>
    line.includes(posix.basename(source)) && !/\b(?:import|require)\b/.test(line);
  if (added.some(namesSource) && added.some((line) => READS_FILES.test(line))) {
    return `It reads the text of ${source}. A test has to call the code.`;
  }
  const redefined = redefinedName(file);
  if (redefined)
    return `It defines ${redefined} a second time in ${file.path}, which can hide the first. Choose another name.`;

  const [oldTests, tests] = [testsIn(file.before), testsIn(file.after)];
  const changed = oldTests.find((old) => !tests.some((test) => isSameButForRows(old, test)));
  if (changed)
    return `It adds lines inside an existing test: ${titleOf(changed)} Add a test of its own, or a row to a table.`;
  const asserts = assertsIn(file.after);
  const isIdle = (test: string[]): boolean => !asserts(test.join("\n"));
  // If no existing test seems to assert, the project does so in words that we do not know. The mutation still decides.
  if (oldTests.length > 0 && oldTests.every(isIdle)) return undefined;
  const oldTitles = new Set(oldTests.map(titleOf));
  const idle = tests.find((test) => !oldTitles.has(titleOf(test)) && isIdle(test));
  return idle && `A new test asserts nothing: ${titleOf(idle)}`;
}

export function countNewTests({ before, after }: TestFile): number {
  return testsIn(after).length - testsIn(before).length;
}

function addedLines({ before, after }: TestFile): string[] {
  return diffLines(before, after, { ignoreNewlineAtEof: true }).flatMap(({ added, value }) =>
    added ? linesOf(value) : [],
  );
}

/** Compilers and JavaScript's modules refuse a second definition. Python takes the last one without a word. */
function redefinedName({ path, before, after }: TestFile): string | undefined {
  if (!path.endsWith(".py")) return undefined;
  const repeatedIn = (text: string): string[] =>
    definitionsIn(text).filter((name, index, names) => names.indexOf(name) < index);
  return surplus(repeatedIn(after), repeatedIn(before))[0];
}

/** What a Python file defines at its top, and each class's tests, as "Class.test". */
function definitionsIn(text: string): string[] {
  let outer = "";
  return linesOf(text).flatMap((line) => {
    const name = DEFINES.exec(line)?.[1];
    if (name === undefined) return [];
    if (/^\s/.test(line)) return STARTS_TEST.test(line) ? `${outer}.${name}` : [];
    outer = name;
    return name;
  });
}

/** The lines of each test, by their indentation, with the decorators above it. */
function testsIn(text: string): string[][] {
  const lines = linesOf(text).filter((line) => line.trim() !== "");
  return lines.flatMap((line, index) => {
    if (!STARTS_TEST.test(line)) return [];
    const depth = line.search(/\S/);
    const isInside = (each: string): boolean => each.search(/\S/) > depth || /^[)}\]]/.test(each.slice(depth));
    let start = index;
    while (lines[start - 1]?.trimStart().startsWith("@")) start--;
    let end = index + 1;
    while (end < lines.length && isInside(lines[end] ?? "")) end++;
    return [lines.slice(start, end)];
  });
}

function isSameButForRows(old: string[], test: string[]): boolean {
  let matched = 0;
  for (const line of test) {
    if (line === old[matched]) matched++;
    else if (!ROW_OF_TABLE.test(line)) return false;
  }
  return matched === old.length;
}

function titleOf(test: string[]): string {
  return test.find((line) => STARTS_TEST.test(line))?.trim() ?? "";
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}
