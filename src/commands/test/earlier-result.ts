import { resolve } from "node:path";
import { z } from "zod";
import { readText } from "../../config/read-files.js";
import { messageOf, UserError } from "../../core/errors.js";
import type { EarlierSuite } from "../../report/test-result.js";

const caseStatus = z.enum(["succeeded", "failed", "errored", "cancelled"]);
const resultSchema = z.object({
  tasks: z.array(
    z.object({
      task: z.string(),
      target: z.string(),
      status: caseStatus.or(z.literal("partial")),
      precision: z.number().nullable(),
      recall: z.number().nullable(),
      usage: z.object({ requests: z.number(), tokens: z.number(), cost: z.number().nullable() }),
      cases: z.array(z.object({ name: z.string(), status: caseStatus })),
    }),
  ),
});

/** Reads the file of `--compare`, and gives the way to look a task up in it. */
export function readEarlier(cwd: string, file: string): (task: string, target: string) => EarlierSuite | null {
  const text = readText(cwd, resolve(cwd, file));
  const advice = `Make it with: ai-tasks test --json > ${file}`;
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${file} is not JSON: ${messageOf(error)}. ${advice}`, { cause: error });
  }
  const { tasks } = resultSchema.safeParse(data).data ?? {};
  if (!tasks) throw new UserError(`${file} is not the result of a test. ${advice}`);
  return (task, target) => {
    const found = tasks.find((each) => each.task === task && each.target === target);
    if (!found) return null;
    const { status, precision, recall, usage, cases } = found;
    return { status, precision, recall, usage, cases };
  };
}
