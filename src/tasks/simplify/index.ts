import { defineTask } from "../../index.js";
import { checkOptions, count, flag, textList } from "../check-options.js";
import { defaultScope } from "../default-scope.js";
import { PROJECT_STANDARDS } from "../find-checks.js";
import { findSuites, findVerify, type Suite } from "../find-test-suites.js";
import { PRODUCT_CODE, sourceFilePayload } from "../source-file-payload.js";
import { HINTS, INSTRUCTIONS } from "./instructions.js";
import { guard, proveFinding, proveFix } from "./prove.js";

export default defineTask<Record<string, unknown>, Suite[]>({
  id: "simplify",
  title: "Dead and duplicated code",
  rules: {
    UNUSED: "A function, class, constant, variable or import that nothing uses.",
    UNREACHABLE: "A statement or branch that can never run.",
    DUPLICATE: "Logic that repeats other code, which it could call instead.",
  },
  ...defaultScope(PRODUCT_CODE),
  // No test is a unit, so none can be changed to suit a fix.
  writes: "$UNIT",
  maxFixLines: 300,
  // Each fix runs the whole suite.
  maxUnits: 25,
  maxPending: 15,
  confirm: true,
  // A search for a name touches many files, and few changes to them make code dead.
  recheckAfter: 7,
  defaultOptions: { unusedExports: false, minLines: 5 },
  agent: { instructions: INSTRUCTIONS, hints: HINTS, fixTools: ["read", "grep", "find", "ls", "edit"] },
  prepare({ options, repo }) {
    checkOptions(options, { unusedExports: flag, minLines: count, keep: textList });
    return findSuites(repo);
  },
  payload: sourceFilePayload,
  proveFinding,
  guard,
  proveFix,
  findVerify,
  ...PROJECT_STANDARDS,
});
