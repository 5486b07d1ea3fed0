import type { StandIns, UnitInput, VerifyResult } from "../../index.js";
import { NOT_OURS, TESTS } from "../file-kinds.js";
import { type Outcome, outcomeOf } from "./runner-output.js";

export type TestRun = VerifyResult & { outcome: Outcome };
type Tools = Pick<UnitInput, "repo" | "runVerify" | "task" | "unit" | "hash">;

const TIMES_THE_USUAL = 5;
/** Room for a rebuild, which the usual run may not have needed. */
const SPARE_SECONDS = 15;

/** Go names its tests only with -v, and without -count it repeats a stored result. */
const GO_FLAGS = 'export GOFLAGS="$(go env GOFLAGS 2>/dev/null) -v -count=1"';

/** Runs the project's tests on stand-in files. One of these lasts for a run of the task. */
export class TestRuns {
  private readonly usualRuns = new Map<string, VerifyResult>();
  private readonly earlierRuns = new Map<string, TestRun>();

  /** A run on the real code, which tells how long the tests take and what they print when all is well. */
  async usual(tools: Tools): Promise<VerifyResult> {
    const script = scriptFor(tools);
    const key = /\$\{?(?:UNIT|FILES)\b/.test(script) ? tools.unit.path : script;
    const result = this.usualRuns.get(key) ?? (await tools.runVerify({ commands: [script] }));
    if (result.passed) this.usualRuns.set(key, result);
    return result;
  }

  async run(tools: Tools, files: StandIns): Promise<TestRun> {
    const usual = await this.usual(tools);
    const timeout = Math.ceil(usual.seconds * TIMES_THE_USUAL + SPARE_SECONDS) * 1000;
    const result = await tools.runVerify({ commands: [scriptFor(tools)], files, timeout });
    return { ...result, outcome: outcomeOf(result, usual.output) };
  }

  /** For files without the fix. The result holds until another fix is kept, which always makes a test file longer. */
  async runOnce(tools: Tools, files: StandIns): Promise<TestRun> {
    const paths = await tools.repo.list(TESTS, { ignore: NOT_OURS });
    const sizes = await Promise.all(paths.map((path) => tools.repo.size(path)));
    const key = tools.hash(JSON.stringify([tools.unit.path, files, paths, sizes]));
    const result = this.earlierRuns.get(key) ?? (await this.run(tools, files));
    this.earlierRuns.set(key, result);
    return result;
  }
}

/** All the commands as one, so that the output has the counts of each. */
function scriptFor({ task, unit }: Tools): string {
  const commands = task.verify.map((command) => `(\n${command}\n)`);
  return [...(unit.path.endsWith(".go") ? [GO_FLAGS] : []), ...commands].join("\n");
}
