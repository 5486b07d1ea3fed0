import type { PrepareInput } from "../index.js";

/** The option `code` of the tasks that hold docs against code: folders or globs, perhaps in a second checkout. */
export function codeGlobs(options: object): string[] {
  return "code" in options ? [options.code].flat().map(String) : [];
}

export async function checkCodeOption({ options, repo }: PrepareInput<object>): Promise<void> {
  for (const glob of codeGlobs(options)) {
    if ((await repo.list(glob)).length === 0) {
      throw new Error(`The option "code" names ${glob}, which holds no file.`);
    }
  }
}
