import type { VerifyResult } from "../../index.js";

export type Counts = { passed: number; failed: number; skipped: number };

/** "unclear" is a failure that no test is known to have caused, such as a linter's or a limit on coverage. */
export type Outcome = "passed" | "test failed" | "did not build" | "timed out" | "unclear";

const WORDS: Record<keyof Counts, string> = {
  passed: "pass|passed|passing",
  failed: "fail|failed|failing|failures?|errors?|cancelled",
  skipped: "skip|skipped|pending|todo|ignored|xfailed|xpassed|deselected|skips",
};

/** Summaries that put the number first: pytest, Vitest and Jest, Mocha, Bun and AVA, Cargo. */
const SUMMARY =
  /^(?:[= ]*\d+ (?:passed|failed|skipped)\b.* in [\d.]+s.*| *Tests:? +\d+ [a-z].*| +\d+ (?:tests? )?(?:pass|fail|skip|pending|todo)\w*(?: [(].*)?|test result: .*)$/gm;

/** Summaries that give a total: unittest, RSpec, Minitest and ExUnit, Maven, PHPUnit. */
const TOTALS = [
  /^Ran (\d+) tests? in .*\s+(?:OK|FAILED).*/gm,
  /^(\d+) (?:examples?|runs|tests?), .*\bfailures?\b.*/gm,
  /^(?:\[\w+\] )?Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: \d+\r?$/gm,
  /^(?:OK \(|Tests: )(\d+)(?: tests?, |, Assertions).*/gm,
];

const DID_NOT_BUILD = [
  // A name that does not exist is found by the compiler in one language, and only at run time in another.
  // A traceback may show an `except` line of the source, and a name after a dot is one of the project's own errors.
  /(?<!except |\w\.)\b(?:Syntax|Indentation|Reference|Name|UnboundLocal|Import|ModuleNotFound|Load|Parse|Compile)Error(?::| \[)/,
  /^ *name: '(?:Syntax|Reference)Error'/m,
  /\[(?:build|setup) failed\]|could not compile|\berror (?:TS|CS)\d+|COMPILATION ERROR|Compilation (?:failed|error)/,
  /errors? during collection|Failed to import test module|Test suite failed to run|Failed Suites|outside of examples/,
  /ERR_MODULE_NOT_FOUND|Cannot find module|Transform failed/,
];

/** node:test counts a file that stopped outside any test as one failed test. */
const WHOLE_FILE_FAILED = /^(?:not ok \d+ -|✖) \S+\.[cm]?[jt]s(?: \(.*\))?$/m;
const ASSERTION_FAILED =
  /Assertion(?:Failed)?Error|ERR_ASSERTION|assertion .*failed|tests? completed, \d+ failed|Failed! +- Failed:|XCTAssert\w* failed/;

/** Undefined if the output has no summary of a runner that we know. Several summaries are added up. */
export function countTests(output: string): Counts | undefined {
  const found: Counts[] = [];
  for (const [line] of output.matchAll(SUMMARY)) found.push(countsIn(line, numberFirst));
  for (const [line] of output.matchAll(/^[#ℹ] (?:pass|fail|cancelled|skip|skipped|todo) +\d+\r?$/gm)) {
    found.push(countsIn(line, wordFirst));
  }
  for (const [, word = ""] of output.matchAll(/^ *--- (PASS|FAIL|SKIP): /gm))
    found.push(countsIn(`1 ${word}`, numberFirst));
  for (const [text, total] of TOTALS.flatMap((pattern) => [...output.matchAll(pattern)])) {
    const { failed, skipped } = countsIn(text, /[=:]/.test(text) ? wordFirst : numberFirst);
    found.push({ passed: Number(total) - failed - skipped, failed, skipped });
  }
  if (found.length === 0) return undefined;
  const sum = (kind: keyof Counts): number => found.reduce((total, counts) => total + counts[kind], 0);
  return { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") };
}

const numberFirst = (words: string): string => String.raw`(\d+) (?:tests? )?(?:${words})\b`;
const wordFirst = (words: string): string => String.raw`\b(?:${words})[=: ]+(\d+)`;

function countsIn(text: string, pattern: (words: string) => string): Counts {
  const count = (words: string): number =>
    [...text.matchAll(new RegExp(pattern(words), "gi"))].reduce((total, [, number]) => total + Number(number), 0);
  return { passed: count(WORDS.passed), failed: count(WORDS.failed), skipped: count(WORDS.skipped) };
}

/** The tests that passed, where the runner names them: TAP, Go, and those that print a tick. */
export function namesOfPassed(output: string): Set<string> {
  const lines = output.matchAll(/^ *(?:ok \d+ -|--- PASS:|✔) (.+?)(?: \([\d.]+m?s\))?\r?$/gm);
  return new Set([...lines].map(([, name = ""]) => name));
}

/** `usualOutput` is that of a passing run. What tests print even then explains no failure. */
export function outcomeOf({ passed, timedOut, output }: VerifyResult, usualOutput: string): Outcome {
  if (passed) return "passed";
  if (timedOut) return "timed out";
  const usualLines = new Set(usualOutput.split("\n"));
  const news = output
    .split("\n")
    .filter((line) => !usualLines.has(line))
    .join("\n");
  if (DID_NOT_BUILD.some((pattern) => pattern.test(news))) return "did not build";
  if (WHOLE_FILE_FAILED.test(news)) return ASSERTION_FAILED.test(news) ? "test failed" : "did not build";
  const counts = countTests(output);
  // unittest lists the failures that it expects.
  const usualFailures = countTests(usualOutput)?.failed ?? 0;
  const hasFailedTest = counts ? counts.failed > usualFailures : ASSERTION_FAILED.test(news);
  return hasFailedTest ? "test failed" : "unclear";
}

const LONGEST_EXCERPT = 3000;

/** The part of a failed run's output that a model is shown. */
export function excerptOf(output: string): string {
  const starts = [...DID_NOT_BUILD, /^ *(?:not ok|--- FAIL)/m].map((pattern) => output.search(pattern));
  const first = Math.min(...starts.filter((start) => start >= 0), output.length - LONGEST_EXCERPT / 2);
  const start = Math.max(0, first - LONGEST_EXCERPT / 2);
  return output.slice(start, start + LONGEST_EXCERPT);
}
