import type { PrepareInput } from "../../index.js";

/** Runs one of a plan's checks. Gives how it failed, or undefined if it passed. */
export async function whyCheckFails(exec: PrepareInput["exec"], command: string): Promise<string | undefined> {
  try {
    await exec("bash", ["-e", "-c", command]);
    return undefined;
  } catch (error) {
    // The plan's author wrote only the command, and would not know the shell's part of the line.
    return error instanceof Error ? error.message.replace("`bash -e -c ", "`") : String(error);
  }
}
