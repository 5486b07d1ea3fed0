import type { RunReport, TaskReport } from "../core/run-result.js";
import { branchNamesFor, onBranch } from "../delivery/branch/branch-names.js";
import { findOwnPullRequest } from "../delivery/branch/find-own-pull-request.js";
import { findAddress, findBaseOf, isReportPullRequest } from "../delivery/branch/find-owner.js";
import { ReportBranch } from "../delivery/branch/report-branch.js";
import type { ForgeContext } from "../delivery/forge-context.js";
import { Comments } from "../delivery/pull-request/comments.js";
import type { PullRequest } from "../github/find-pull-request.js";
import { blankReport, recordDelivery, recordFailure, reporting } from "../runtime/fill-task-report.js";
import type { Invocation } from "../runtime/session.js";
import { withSession } from "../runtime/session.js";

/** Carries out the commands in a pull request's comments. It runs no task code and needs no model key. */
export function respond(invocation: Invocation, number: number, commentId?: string): Promise<RunReport> {
  return reporting(invocation.secrets, () =>
    withSession(invocation, async (session) => respondOn(await session.connect(), number, commentId)),
  );
}

/** `commentId` is the comment that started this run. Commands in others that still wait are carried out too. */
async function respondOn(context: ForgeContext, number: number, commentId?: string): Promise<TaskReport[]> {
  const pullRequest = await context.forge.pullRequest(number);
  if (!(await isReportPullRequest(context, pullRequest))) {
    const { respondToSuggestions } = await import("./suggest/store-rejections.js");
    return respondToSuggestions(context, pullRequest);
  }

  // Anyone can comment, so nothing is fetched or pushed unless someone with the right to do so has given a command.
  const comments = await Comments.read(context, pullRequest);
  if ((await comments.withCommands()).length === 0) {
    await comments.postReplies();
    return [];
  }
  const address = await findAddress(context, pullRequest);
  const base = await findBaseOf(context, pullRequest);
  const latest = await findOwnPullRequest(context.forge, onBranch(branchNamesFor(address, base), pullRequest.head));
  if (latest && latest.number !== number) await comments.redirect(commentId, latest.url);

  const report = blankReport(address);
  const branch = new ReportBranch(context, address, base, undefined, pullRequest.head);
  try {
    const delivery = await branch.retryLostRaces(async () => {
      const pending = await branch.read();
      const answers = await branch.answerCommands(pending);
      // This pushes, and then posts the replies that the answers hold.
      return branch.publish(branch.addToJournal(pending, answers));
    });
    recordDelivery(report, delivery);
  } catch (error) {
    recordFailure(report, error);
  }
  await explainDelay(context, pullRequest, commentId, report);
  return [report];
}

/** Tells the comment's author if something went wrong, so that they do not wait for a reply or repeat the command. */
async function explainDelay(
  context: ForgeContext,
  pullRequest: PullRequest,
  commentId: string | undefined,
  report: TaskReport,
): Promise<void> {
  const [problem] = report.result.problems;
  if (!problem) return;
  try {
    // Read again, since the reply may have been posted before things went wrong.
    const comments = await Comments.read(context, pullRequest);
    await comments.postpone(commentId, context.redact(problem));
  } catch (error) {
    recordFailure(report, error);
  }
}
