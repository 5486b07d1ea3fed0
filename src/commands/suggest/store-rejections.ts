import type { TaskReport } from "../../core/run-result.js";
import { findBaseOf } from "../../delivery/branch/find-owner.js";
import { withSteps } from "../../delivery/branch/pending-branch.js";
import { ReportBranch } from "../../delivery/branch/report-branch.js";
import type { ForgeContext } from "../../delivery/forge-context.js";
import { replyTo } from "../../delivery/pull-request/comments.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { Address } from "../../instance/instance.js";
import { parseCommands } from "../../review/parse-comment.js";
import { type Answer, stepForAnswer } from "../../review/suggestions/rejections.js";
import { blankReport, recordDelivery, recordFailure } from "../../runtime/fill-task-report.js";
import { type Discussion, readComments, readDiscussion } from "./discussion.js";

/** `respond`, on a contributor's pull request. */
export async function respondToSuggestions(context: ForgeContext, pullRequest: PullRequest): Promise<TaskReport[]> {
  const comments = await readComments(context, pullRequest);
  if (!comments.all.some(({ body }) => parseCommands(body).length > 0)) return [];
  const discussion = await readDiscussion(context, comments);
  if (discussion.said.length === 0) return [];
  const reports = await storeRejections(context, discussion);
  await comments.postReplies();
  return reports;
}

/**
 * Puts each rejection that has no reply yet into its task's journal for the base, where the nightly run finds it, and
 * then replies. Nothing goes to the pull request's own branch.
 */
export async function storeRejections(context: ForgeContext, { answers, comments }: Discussion): Promise<TaskReport[]> {
  const waiting = answers.filter(({ isReplied }) => !isReplied);
  const tasks = waiting.flatMap(({ rejected }) => rejected.map(({ finding }) => finding.task));
  const reports: TaskReport[] = [];
  for (const task of new Map(tasks.map((each) => [`${each.root}\0${each.name}`, each])).values()) {
    reports.push(await storeFor(context, task, await findBaseOf(context, comments.pullRequest), waiting));
  }
  // With no reply they still count as waiting, and the next job on this pull request tries again.
  if (reports.some(({ result }) => result.problems.length > 0)) return reports;
  for (const { comment, reply } of waiting) await comments.postOnce(replyTo(comment, reply));
  return reports;
}

async function storeFor(context: ForgeContext, task: Address, base: string, answers: Answer[]): Promise<TaskReport> {
  const report = blankReport(task);
  const branch = new ReportBranch(context, task, base);
  try {
    const delivery = await branch.retryLostRaces(async () => {
      const pending = await branch.read();
      let answered = branch.addToJournal(pending, []);
      for (const answer of pending.start.blocked ? [] : answers) {
        const step = stepForAnswer(answered.world, task, answer);
        if (!step) continue;
        await branch.save([step]);
        answered = withSteps(answered, [step]);
      }
      return branch.publish(answered);
    });
    recordDelivery(report, delivery);
  } catch (error) {
    recordFailure(report, error);
  }
  return report;
}
