import { defineTask } from "../../index.js";
import { checkOptions, count, text } from "../check-options.js";
import { fix } from "../default-hooks.js";
import { defaultScope } from "../default-scope.js";
import { NOT_OURS, PROSE, TEST_SETUP, TESTS, without } from "../file-kinds.js";
import { PROJECT_STANDARDS } from "../find-checks.js";
import { findSuites, findVerify, whyUntested } from "../find-test-suites.js";
import { PRODUCT_CODE, sourceFilePayload } from "../source-file-payload.js";
import { HINTS, INSTRUCTIONS } from "./instructions.js";
import { indexTests, likelyTests } from "./likely-tests.js";
import { MUTATION_FIELD } from "./mutation.js";
import { proveGap } from "./prove-gap.js";
import { proveTests } from "./prove-tests.js";
import { TestRuns } from "./test-runs.js";

export default defineTask({
  id: "test-gaps",
  title: "Missing tests",
  rules: {
    UNTESTED_BEHAVIOUR: "A result or effect that callers rely on, and that could break with every test still passing.",
    UNTESTED_FAILURE: "A deliberate refusal, error or fallback that no test brings about.",
  },
  ...defaultScope(PRODUCT_CODE),
  // A line added to the tests' setup could switch any of them off.
  writes: [...TESTS, ...without(TEST_SETUP, [PROSE]), "!**/*.{json,toml,ini,cfg,xml,csproj,gradle,kts,snap}"],
  addOnly: true,
  // A task with its own `fix` has no limits or repairs unless it sets them, and here a model still does the work.
  maxFixFiles: 3,
  maxFixLines: 300,
  maxFixShrink: 0.5,
  repairs: 1,
  // Each fix runs the whole suite several times, and is code that someone has to review and keep.
  maxUnits: 10,
  maxPending: 15,
  confirm: true,
  defaultOptions: { maxGaps: 3 },
  agent: { instructions: INSTRUCTIONS, hints: HINTS },
  findingFields: { mutation: MUTATION_FIELD },
  async prepare({ options, repo }) {
    checkOptions(options, { maxGaps: count, conventions: text });
    const tests = await repo.list(TESTS, { ignore: NOT_OURS });
    return { suites: await findSuites(repo), tests: indexTests(tests), runs: new TestRuns() };
  },
  async payload(input) {
    const { repo, shared, unit } = input;
    return { ...(await sourceFilePayload(input)), likelyTests: await likelyTests(repo, shared.tests, unit.path) };
  },
  fix,
  proveFinding: (input) =>
    whyUntested(input.task, input.shared.suites, input.unit) ?? proveGap(input, input.shared.runs, input.finding),
  proveFix: (input) => proveTests(input, input.shared.runs),
  findVerify,
  ...PROJECT_STANDARDS,
});
