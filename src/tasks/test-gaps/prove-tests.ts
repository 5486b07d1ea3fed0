import type { FileUnit, ProveFixInput, ProveFixResult, UnitInput } from "../../index.js";
import { findDisplacedCode } from "./displaced-code.js";
import { describeBreak, type Gap, type Mutant, mutate } from "./mutation.js";
import { PROBLEMS } from "./prove-gap.js";
import { countNewTests, objectionTo, type TestFile } from "./read-added-tests.js";
import { countTests, excerptOf, namesOfPassed } from "./runner-output.js";
import { type Spoiled, spoilLastValue, spoilTests } from "./spoil-tests.js";
import type { TestRun, TestRuns } from "./test-runs.js";

type Input = ProveFixInput<Record<string, unknown>, unknown, FileUnit, Gap>;
type Trial = Mutant & { gap: Gap };

const LEAVE_IT = "Add no test for that finding, and name it in finish.";

/**
 * The new tests pass again on the real code, catch each finding's mutation, and leave the existing tests at work.
 * One finding without a proof refuses the whole fix, since its test could not be left out of the commit.
 */
export async function proveTests(input: Input, runs: TestRuns): Promise<ProveFixResult> {
  const { unit, task, findings } = input;
  const withoutFix = { ...input, ...input.before };
  const files = await Promise.all(input.files.map((path) => readBoth(input, path)));
  const objection = files.map((file) => objectionTo(file, unit.path)).find(Boolean);
  if (objection) return { refused: objection };

  const source = await input.repo.read(unit.path);
  const trials: Trial[] = [];
  let runBefore: TestRun | undefined;
  for (const gap of findings) {
    const mutant = mutate(unit.path, source, gap);
    if ("problem" in mutant) return { declined: mutant.problem };
    // This costs a run only if another fix has been kept since the gap was proved.
    runBefore = await runs.runOnce(withoutFix, { [unit.path]: mutant.broken });
    if (!runBefore.passed) return { refused: `By now the tests fail anyway if ${describeBreak(gap)}. ${LEAVE_IT}` };
    trials.push({ ...mutant, gap });
  }
  const [first] = trials;
  if (!first || !runBefore) return { proofs: [] };

  const again = await runOnRealCode(input, runs, first);
  if (!again.passed) {
    const why = "A test must give the same result every time, and must not read the source's text.";
    return {
      refused: `The tests passed once, and failed when a comment was added to ${unit.path}. ${why}\n${excerptOf(again.output)}`,
    };
  }
  const usual = await runs.usual(withoutFix);
  const refused =
    findLostTests([usual.output, runBefore.output], again.output, files) ??
    (await findDisplacedCode(files)) ??
    (await findUncaughtBreak(input, runs, trials)) ??
    (await findDisarmedTests(input, withoutFix, runs, files));
  if (refused) return { refused };

  const proofs = findings.map((gap) => ({
    says: `The new test fails if ${describeBreak(gap)}, which no test noticed before. On the real code the tests passed twice.`,
    command: task.verify.join(" && "),
    output: again.output,
  }));
  return { proofs };
}

async function readBoth({ repo, before }: Input, path: string): Promise<TestFile> {
  const old = (await before.repo.exists(path)) ? await before.repo.read(path) : "";
  return { path, before: old, after: await repo.read(path) };
}

async function runOnRealCode(input: Input, runs: TestRuns, { harmless }: Mutant): Promise<TestRun> {
  const run = await runs.run(input, { [input.unit.path]: harmless });
  // A linter may object to the comment, which is no fault of the tests.
  return run.outcome === "unclear" ? runs.run(input, {}) : run;
}

/** Goes by the runner's own account. Only a name that both earlier runs gave counts, since a name can hold a time. */
function findLostTests([usual, before]: [string, string], after: string, files: TestFile[]): string | undefined {
  const [usualNames, namesAfter] = [namesOfPassed(usual), namesOfPassed(after)];
  const lost = [...namesOfPassed(before)].find((name) => usualNames.has(name) && !namesAfter.has(name));
  if (lost) return `An existing test no longer runs: ${lost}`;

  const old = countTests(before);
  if (!old) return undefined;
  const now = countTests(after) ?? { passed: 0, skipped: 0 };
  if (now.skipped > old.skipped) return `The runner now skips ${now.skipped} tests, and skipped ${old.skipped} before.`;
  const added = files.reduce((total, file) => total + countNewTests(file), 0);
  if (now.passed >= old.passed + added) return undefined;
  return `${old.passed} tests passed before and ${added} were added, but the runner counts ${now.passed}. A new test is not collected, or an existing one no longer runs.`;
}

async function findUncaughtBreak(input: Input, runs: TestRuns, trials: Trial[]): Promise<string | undefined> {
  const problems: string[] = [];
  for (const { gap, broken } of trials) {
    const { outcome } = await runs.run(input, { [input.unit.path]: broken });
    if (outcome === "passed") {
      problems.push(
        `The tests still pass if ${describeBreak(gap)}. A new test must run, and assert what that changes.`,
      );
    } else if (outcome !== "test failed") {
      problems.push(`Nothing shows that a test fails if ${describeBreak(gap)}. ${PROBLEMS[outcome]} ${LEAVE_IT}`);
    }
  }
  return problems.join("\n") || undefined;
}

/** A test can be counted as passed and yet check nothing, as where its assertion has been replaced. */
async function findDisarmedTests(
  input: Input,
  withoutFix: UnitInput,
  runs: TestRuns,
  files: TestFile[],
): Promise<string | undefined> {
  const failures = ({ output }: TestRun): number => countTests(output)?.failed ?? 0;
  const failsLess = async (spoiled: Spoiled): Promise<boolean> => {
    const before = await runs.runOnce(withoutFix, spoiled.before);
    if (before.passed || before.timedOut) return false;
    const after = await runs.run(input, spoiled.after);
    return after.passed || failures(after) < failures(before);
  };
  const hasCounts = countTests((await runs.usual(withoutFix)).output) !== undefined;
  for (const spoiled of [await spoilTests(withoutFix.repo, files), ...(hasCounts ? [] : files.map(spoilLastValue))]) {
    if (spoiled && (await failsLess(spoiled))) {
      return "It disarms existing tests: when their expected values are made wrong, fewer of them fail than without it.";
    }
  }
  return undefined;
}
