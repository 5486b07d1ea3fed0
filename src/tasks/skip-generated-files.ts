import { type FilePayload, type Files, type FileUnit, SkipUnit, type TaskFacts } from "../index.js";
import { saysItIsGenerated } from "./generated-notice.js";
import { readUnit } from "./read-unit.js";

export type PayloadInput = { repo: Files; unit: FileUnit; task: Pick<TaskFacts, "include"> };

/**
 * The default payload, for a file that a person wrote. A fix to a generated one would be lost at the next build, so
 * that is taken only if `include` gives its very path.
 */
export async function handWrittenPayload({ repo, unit: { path }, task }: PayloadInput): Promise<FilePayload> {
  const content = await readUnit(repo, path);
  if (content.trim() === "") throw new SkipUnit("it is empty");
  if (!task.include.includes(path) && saysItIsGenerated(path, content))
    throw new SkipUnit("it says that it is generated");
  return { path, content };
}
