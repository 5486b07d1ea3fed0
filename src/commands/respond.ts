import { posix } from "node:path";
import { UserError } from "../core/errors.js";
import { rootOfStateDirectory } from "../core/paths.js";
import type { RunReport, TaskReport } from "../core/run-result.js";
import { parseBranch } from "../delivery/branch/branch-names.js";
import { ReportBranch } from "../delivery/branch/report-branch.js";
import type { ForgeContext } from "../delivery/forge-context.js";
import { Comments } from "../delivery/pull-request/comments.js";
import type { PullRequest } from "../github/find-pull-request.js";
import type { Address } from "../instance/instance.js";
import { blankReport, recordDelivery, recordFailure, reporting } from "../runtime/fill-task-report.js";
import type { Invocation } from "../runtime/session.js";
import { withSession } from "../runtime/session.js";
import { stateDirectories, stateFilesIn } from "../state/format/in-git.js";
import { parseState } from "../state/format/read-state.js";

/** Carries out the commands in a pull request's comments. It runs no task code and needs no model key. */
export function respond(invocation: Invocation, number: number, commentId?: string): Promise<RunReport> {
  return reporting(invocation.secrets.redact, () =>
    withSession(invocation, async (session) => respondOn(await session.connect(), number, commentId)),
  );
}

/** `commentId` is the comment that started this run. Commands in others that still wait are carried out too. */
async function respondOn(context: ForgeContext, number: number, commentId?: string): Promise<TaskReport[]> {
  const pullRequest = await context.forge.pullRequest(number);
  const named = pullRequest.own ? parseBranch(pullRequest.head) : undefined;
  if (!named || named.base !== pullRequest.base) return [];

  // Anyone can comment, so nothing is fetched or pushed unless someone with the right to do so has given a command.
  const comments = await Comments.read(context, pullRequest);
  if ((await comments.withCommands()).length === 0) {
    await comments.postReplies();
    return [];
  }
  const address = { ...named, root: await findRoot(context, pullRequest, named) };
  const latest = await context.forge.latestPullRequest(pullRequest.head, pullRequest.base);
  if (latest && latest.number !== number) await comments.redirect(commentId, latest.url);

  const report = blankReport(address);
  const branch = new ReportBranch(context, address, named.base);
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

/** No config is loaded, so the target's root is taken from where the branch has this instance's state. */
async function findRoot(
  { remote, store }: ForgeContext,
  pullRequest: PullRequest,
  { name, target }: Omit<Address, "root">,
): Promise<string> {
  const refs = [`refs/pull/${pullRequest.number}/head`, `refs/heads/${pullRequest.head}`];
  const tips = await remote.tips(refs);
  const head = refs.map((ref) => tips.get(ref)).find(Boolean);
  if (!head) throw new UserError(`origin has neither ${refs.join(" nor ")}.`);
  await remote.fetch([head]);
  const directories = stateDirectories(await store.snapshotOf(head)).filter((each) => posix.basename(each) === name);
  const targetIn = async (directory: string): Promise<string | undefined> =>
    parseState(directory, await stateFilesIn(store, head, directory)).memory.settings?.target;
  for (const directory of directories) {
    if (directories.length === 1 || (await targetIn(directory)) === target) return rootOfStateDirectory(directory);
  }
  throw new UserError(`${pullRequest.head} holds no state of ${name}.`);
}
