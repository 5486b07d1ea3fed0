import type { Snapshot } from "../../core/snapshot.js";
import { formatOwnLines } from "../../diff/format-own-lines.js";
import type { Subject } from "./run-on-files.js";
import { changedAmong, runOnFiles, withTextsOf } from "./run-on-files.js";

/**
 * The fix with the formatters' changes to its own files. In a file that they would have changed without the fix, only
 * the fix's lines are formatted, so that the reviewer is not handed a diff of everything else.
 */
export async function formatFix(
  subject: Subject,
  commands: readonly string[],
  { before, after }: { before: Snapshot; after: Snapshot },
): Promise<{ files: Snapshot } | { reason: string }> {
  const paths = subject.paths.filter((path) => after.entry(path));
  if (commands.length === 0 || paths.length === 0) return { files: after };
  const { failure, left } = await runOnFiles({ ...subject, paths }, commands, after);
  if (failure) return { reason: `format failed: ${failure}` };
  const formatted = await withTextsOf(after, left, paths);

  let narrowed = formatted;
  for (const path of changedAmong(paths, after, formatted)) {
    const original = await before.textIfAny(path);
    if (original === undefined) continue;
    const content = formatOwnLines(original, await after.text(path), await formatted.text(path));
    narrowed = narrowed.with([{ path, content }]);
  }
  const formatAgain = async (some: string[], files: Snapshot): Promise<Snapshot> =>
    some.length > 0 ? (await runOnFiles({ ...subject, paths: some }, commands, files)).left : files;

  // Changes beyond the fix's lines are still its doing if the file was in order before, as when a new import is sorted in.
  const reachingFurther = changedAmong(paths, narrowed, formatted);
  const untidy = changedAmong(reachingFurther, before, await formatAgain(reachingFurther, before));
  // Half of a formatter's work may mean something else, as half of a move does. Then formatting it gives another result.
  const unsound = changedAmong(untidy, formatted, await formatAgain(untidy, narrowed));
  return { files: await withTextsOf(await withTextsOf(formatted, narrowed, untidy), after, unsound) };
}
