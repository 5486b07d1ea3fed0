import { defineTask } from "../../index.js";
import { checkOptions, count, flag, textList } from "../check-options.js";
import { PROJECT_STANDARDS } from "../find-checks.js";
import { findSuites, findVerify, whyUntested } from "../find-test-suites.js";
import { guardedFix, MODEL_LIMITS } from "../guarded-fix.js";
import { PRODUCT_CODE, sourceFilePayload } from "../source-file-payload.js";
import { inlineTests } from "./inline-tests.js";
import { INSTRUCTIONS } from "./instructions.js";

export default defineTask({
  id: "simplify",
  title: "Dead and duplicated code",
  rules: {
    UNUSED: "A function, class, constant, variable or import that nothing uses.",
    UNREACHABLE: "A statement or branch that can never run.",
    DUPLICATE: "Logic that repeats other code, which it could call instead.",
  },
  include: PRODUCT_CODE,
  // No test is a unit, so none can be changed to suit a fix.
  writes: "$UNIT",
  ...MODEL_LIMITS,
  maxFixLines: 300,
  // Each fix runs the whole suite.
  maxUnits: 25,
  maxPending: 15,
  confirm: true,
  // A search for a name touches many files, and few changes to them make code dead.
  recheckAfter: 7,
  defaultOptions: { unusedExports: false, minLines: 5 },
  agent: { instructions: INSTRUCTIONS, fixTools: ["read", "grep", "find", "ls", "edit"] },
  prepare({ options, repo }) {
    checkOptions(options, { unusedExports: flag, minLines: count, keep: textList });
    return findSuites(repo);
  },
  payload: sourceFilePayload,
  fix: (input) => whyUntested(input.task, input.shared, input.unit) ?? guardedFix(input, "a test", inlineTests),
  findVerify,
  ...PROJECT_STANDARDS,
});
