import { holdsReport } from "../../core/pull-request-marker.js";
import { code } from "../../report/escape.js";
import { marker } from "../../report/pull-request-body.js";
import type { ParsedBranch } from "../branch/branch-names.js";
import type { ForgeContext } from "../forge-context.js";
import { Comments } from "./comments.js";

/** Says once, on the open pull request of a task that has been renamed or removed, that no run will renew it. */
export async function reportAbandoned(
  context: ForgeContext,
  branch: string,
  { name, target }: ParsedBranch,
  base: string,
): Promise<void> {
  const pullRequest = await context.forge.latestPullRequest(branch, base);
  if (pullRequest?.state !== "open" || !holdsReport(pullRequest.body)) return;
  const comments = await Comments.read(context, pullRequest);
  await comments.postOnce(`${marker("abandoned")}
The task ${code(name)} is no longer in the target ${code(target)}: it was renamed or removed. Unless another workflow runs it by name, this pull request is not updated any more.

Merge it to keep its fixes, or close it. If the task was renamed, copy the files in ${code(`.ai-tasks/${name}/decisions/`)} to the new name's folder to keep its rejections.
`);
}
