import { posix } from "node:path";
import { diffArrays } from "diff";
import type { Files, StandIns } from "../../index.js";
import { NOT_OURS, TESTS } from "../file-kinds.js";
import type { TestFile } from "./read-added-tests.js";

const MOST_NEIGHBOURS = 20;
/** An assertion, a comparison or a row of a table. */
const EXPECTS = /assert|expect|want|should|[!=]=|^\s*[{([].*[})\]],\s*$/i;
const LAST_LITERAL = /(?:(?<![\w.])(?:\d+(?:\.\d+)?|true|false|True|False)|"[^"\\]*"|'[^'\\]{2,}')(?=[\s)\]},;:{]*$)/;
const OPPOSITES: Record<string, string> = { true: "false", false: "true", True: "False", False: "True" };

/** Test files that expect wrong values: without the fix, and with it. */
export type Spoiled = { before: StandIns; after: StandIns };

/**
 * The existing tests in and beside the fix's files, made to expect wrong values. Whatever means a fix uses to disarm one
 * of them, fewer then fail. Undefined if there is no value to change.
 */
export async function spoilTests(repoBefore: Files, changed: TestFile[]): Promise<Spoiled | undefined> {
  const files = [...changed, ...(await neighboursOf(repoBefore, changed))];
  const spoiled = files.filter(({ before }) => spoil(before) !== before).map((file) => spoilFrom(0, file));
  return spoiled.length > 0 ? asStandIns(spoiled) : undefined;
}

/** A plain script stops at its first failure. So only its last value shows that it still runs and checks to its end. */
export function spoilLastValue(file: TestFile): Spoiled | undefined {
  const last = file.before.split("\n").findLastIndex((line) => spoil(line) !== line);
  return last < 0 ? undefined : asStandIns([spoilFrom(last, file)]);
}

/** Spoils the existing lines from this index on. */
function spoilFrom(first: number, { path, before, after }: TestFile): TestFile {
  const oldLines = before.split("\n").map((line, index) => (index < first ? line : spoil(line)));
  const remaining = [...oldLines];
  const newLines = diffArrays(before.split("\n"), after.split("\n"), {
    // A last line gains a carriage return when lines are added below it.
    comparator: (a, b) => a.trimEnd() === b.trimEnd(),
  }).flatMap(({ added, removed, value }) => {
    const lines = added ? value : remaining.splice(0, value.length);
    return removed ? [] : lines;
  });
  return { path, before: oldLines.join("\n"), after: newLines.join("\n") };
}

function asStandIns(files: TestFile[]): Spoiled {
  return {
    before: Object.fromEntries(files.map(({ path, before }) => [path, before])),
    after: Object.fromEntries(files.map(({ path, after }) => [path, after])),
  };
}

/** Tests of one folder often share a process, so that one file can disarm another. */
async function neighboursOf(repo: Files, changed: TestFile[]): Promise<TestFile[]> {
  const kindOf = (path: string): string => `${posix.dirname(path)}/*${posix.extname(path)}`;
  const kinds = new Set(changed.map(({ path }) => kindOf(path)));
  const paths = (await repo.list(TESTS, { ignore: NOT_OURS }))
    .filter((path) => kinds.has(kindOf(path)) && !changed.some((file) => file.path === path))
    .slice(0, MOST_NEIGHBOURS);
  return Promise.all(
    paths.map(async (path) => {
      const text = await repo.read(path).catch(() => "");
      return { path, before: text, after: text };
    }),
  );
}

function spoil(text: string): string {
  const isExpectation = (line: string): boolean =>
    EXPECTS.test(line) &&
    !/\b(?:import|from|require\(|__name__)|^\s*(?:test|it|describe|for|while)\b|^\s*"[^"]*"\s*$/.test(line);
  return text
    .split("\n")
    .map((line) => (isExpectation(line) ? line.replace(LAST_LITERAL, anotherValue) : line))
    .join("\n");
}

/** Of the same type and about the same size, so that the file still builds. */
function anotherValue(literal: string): string {
  if (/^\d/.test(literal)) return literal.replace(/\d$/, (digit) => String(Number(digit) ^ 1));
  return OPPOSITES[literal] ?? `${literal.slice(0, -1)}x${literal.slice(-1)}`;
}
