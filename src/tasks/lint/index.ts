import { defineTask, type Files } from "../../index.js";
import { checkOptions } from "../check-options.js";
import { NOT_OURS, without } from "../file-kinds.js";
import { PROJECT_STANDARDS } from "../find-checks.js";
import { findSuites, type Suite, whyUntested } from "../find-test-suites.js";

export default defineTask({
  id: "lint",
  title: "Linter warnings",
  linter: "auto",
  include: ["**", ...without(NOT_OURS)],
  writes: "$UNIT",
  maxFixLines: 300,
  // Each fix runs the linters and the whole suite.
  maxUnits: 25,
  agent: { fixTools: ["read", "grep", "find", "ls", "edit"] },
  prepare({ options, repo }) {
    checkOptions(options, {});
    return findTestsAlone(repo);
  },
  proveFinding: ({ task, shared, unit }) => whyUntested(task, shared, unit),
  findVerify: async ({ repo }) => (await findTestsAlone(repo)).map(({ command }) => command),
  ...PROJECT_STANDARDS,
});

/** Vitest fails on any type error in the source, which would keep those errors from being fixed one file at a time. */
async function findTestsAlone(repo: Files): Promise<Suite[]> {
  return (await findSuites(repo)).map((suite) => ({
    ...suite,
    command: suite.command.replace(/\bvitest\b[^&]* --typecheck(?=\s|$)/g, "$& --typecheck.ignoreSourceErrors"),
  }));
}
