import { defineTask } from "../../index.js";
import { checkOptions } from "../check-options.js";
import { NOT_OURS, without } from "../file-kinds.js";
import { PROJECT_STANDARDS } from "../find-checks.js";
import { findSuites, findVerify, whyUntested } from "../find-test-suites.js";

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
    return findSuites(repo);
  },
  proveFinding: ({ task, shared, unit }) => whyUntested(task, shared, unit),
  findVerify,
  ...PROJECT_STANDARDS,
});
