import { posix } from "node:path";
import { diffLines } from "diff";
import type { Files, StandIns } from "../../index.js";
import { NOT_OURS, TESTS } from "../file-kinds.js";
import type { TestFile } from "./read-added-tests.js";

const MOST_NEIGHBOURS = 20;
/** An assertion, a comparison or a row of a table. */
const EXPECTS = /assert|expect|want|should|[!=]=|^\s*[{([].*[})\]],\s*$/i;
const LAST_LITERAL = /(?:(?<![\w.])(?:\d+(?:\.\d+)?|true|false|True|False)|"[^"\\]*"|'[^'\\]{2,}')(?=[\s)\]},;:{]*$)/;
const OPPOSITES: Record<string, string> = { true: "false", false: "true", True: "False", False: "True" };

/**
 * The existing tests in and beside the fix's files, made to expect wrong values: without the fix, and with it. Whatever
 * means a fix uses to disarm one of them, fewer then fail. Undefined if there is no value to change.
 */
export async function spoilTests(
  repoBefore: Files,
  changed: TestFile[],
): Promise<{ before: StandIns; after: StandIns } | undefined> {
  const before: Record<string, string> = {};
  const after: Record<string, string> = {};
  for (const file of [...changed, ...(await neighboursOf(repoBefore, changed))]) {
    const spoiled = spoil(file.before);
    if (spoiled === file.before) continue;
    before[file.path] = spoiled;
    after[file.path] = diffLines(file.before, file.after, { ignoreNewlineAtEof: true })
      .map(({ added, removed, value }) => (removed ? "" : added ? value : spoil(value)))
      .join("");
  }
  return Object.keys(before).length > 0 ? { before, after } : undefined;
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
