import type { LineRange } from "../core/line-range.js";
import type { Store } from "./private-store.js";
import { git, gitList } from "./run-git.js";

/** Whatever the user's settings say, this is the diff that a forge shows. */
const FORGE_DIFF = ["--no-ext-diff", "--no-textconv", "--no-color", "--diff-algorithm=myers", "--inter-hunk-context=0"];

/** The files that `to` has added, edited or renamed, each with its path in `from` if it had one. */
export async function findChangedFiles(
  store: Store,
  from: string,
  to: string,
): Promise<Map<string, string | undefined>> {
  const rows = await gitList(store, ["diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=d", from, to]);
  const changed = new Map<string, string | undefined>();
  const remaining = rows.values();
  const nextPath = (): string => remaining.next().value ?? "";
  for (const status of remaining) {
    const first = nextPath();
    if (status.startsWith("R")) changed.set(nextPath(), first);
    else changed.set(first, status === "A" ? undefined : first);
  }
  return changed;
}

/** The lines that git's diff of two blobs adds. Where it only removes some, the range ends before it starts. */
export async function findAddedLines(store: Store, from: string, to: string): Promise<LineRange[]> {
  const diff = await git(store, ["diff", ...FORGE_DIFF, "--unified=0", from, to]);
  return diff.split("\n").flatMap((row): LineRange[] => {
    const [, start, length = "1"] = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/.exec(row) ?? [];
    if (start === undefined) return [];
    const first = Number(start) + (length === "0" ? 1 : 0);
    return [[first, first + Number(length) - 1]];
  });
}
