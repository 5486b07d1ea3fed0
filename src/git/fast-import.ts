import { type GitContext, git } from "./run-git.js";

/** A `data` command of `git fast-import`. */
export function dataCommand(content: string | Buffer): Buffer {
  const bytes = Buffer.from(content);
  return Buffer.concat([Buffer.from(`data ${bytes.length}\n`), bytes, Buffer.from("\n")]);
}

/** Adds these contents to git's objects, all in one process. */
export async function writeBlobs(context: GitContext, contents: readonly Buffer[]): Promise<void> {
  if (contents.length === 0) return;
  const commands = contents.flatMap((bytes) => [Buffer.from("blob\n"), dataCommand(bytes)]);
  await git(context, ["fast-import", "--quiet"], { input: Buffer.concat(commands) });
}
