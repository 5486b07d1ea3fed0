import type { Checkout } from "../../git/checkout.js";
import { gitList } from "../../git/run-git.js";
import type { InitFile } from "../../report/init-text.js";

/** How each of the files differs from the last commit. One that does not is left out. */
export async function commitStates(checkout: Checkout, files: InitFile[]): Promise<Map<string, "new" | "changed">> {
  const status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored"];
  const lines = await gitList(checkout, [...status, "--", ...files.map(({ path }) => path)]);
  // A line is two letters, a space and the path. Untracked, ignored and added files have ?, ! and A.
  return new Map(lines.map((line) => [line.slice(3), /^[?!A]/.test(line) ? "new" : "changed"]));
}
