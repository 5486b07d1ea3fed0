import { type Files, NotTextError, SkipUnit } from "../index.js";

const LARGEST_UNIT = 512 * 1024;

/** The text of a unit's file. A file that is too large or is not text skips the unit. */
export async function readUnit(repo: Files, path: string, largest = LARGEST_UNIT): Promise<string> {
  if ((await repo.size(path)) > largest) throw new SkipUnit(`it is over ${largest / 1024} KiB`);
  try {
    return await repo.read(path);
  } catch (error) {
    throw error instanceof NotTextError ? new SkipUnit(`it ${error.reason}`) : error;
  }
}
