import { describeProblems, UserError } from "../../core/errors.js";
import type { Step } from "../world.js";
import { FORMAT_VERSION, stepSchema } from "./schemas.js";

/** A line for each step, so that a journal can be appended to, and one cut off by a kill loses only its last step. */
export function formatSteps(steps: readonly Step[]): string {
  return steps.map((step) => `${JSON.stringify({ version: FORMAT_VERSION, ...step })}\n`).join("");
}

export function parseSteps(name: string, text: string): Step[] {
  const broken = (line: number, problem: string): UserError =>
    new UserError(`Line ${line} of ${name} is not a step (${problem}). Delete it to do that work again.`);
  return text
    .split("\n")
    .slice(0, -1)
    .map((line, index) => {
      let data: unknown;
      try {
        data = JSON.parse(line);
      } catch {
        throw broken(index + 1, "it is not JSON");
      }
      if (typeof data === "object" && data !== null && "version" in data && Number(data.version) > FORMAT_VERSION) {
        throw new UserError(`${name} was written by a newer ai-tasks. Upgrade ai-tasks.`);
      }
      const parsed = stepSchema.safeParse(data);
      if (!parsed.success) throw broken(index + 1, describeProblems(parsed.error));
      return parsed.data;
    });
}

/** Folds the steps that only record a judging, one for each unit, so that a run of quiet nights does not grow the journal. */
export function compact(applied: readonly Step[]): Step[] {
  const steps: Step[] = [];
  const foldable = new Map<string, Step>();
  const cursor = applied.findLast((step) => step.cursor !== undefined)?.cursor;
  const progress = applied.findLast((step) => step.progress !== undefined)?.progress;
  for (const { cursor: _, progress: __, ...step } of applied) {
    const [only, ...more] = step.units;
    const plain = step.changes.length === 0 && !step.comment && more.length === 0;
    if (plain && !only) continue;
    const earlier = plain && only ? foldable.get(only.key) : undefined;
    // The later step's needs may rest on a fix that lies between the two.
    if (earlier?.units[0] && only && Object.keys(step.needs).length === 0) {
      Object.assign(earlier, { needs: {}, units: [{ ...only, was: earlier.units[0].was }] });
      continue;
    }
    steps.push(step);
    for (const { key } of step.units) {
      if (plain) foldable.set(key, step);
      else foldable.delete(key);
    }
  }
  if (cursor === undefined && progress === undefined) return steps;
  return [...steps, { changes: [], needs: {}, units: [], cursor, progress }];
}
