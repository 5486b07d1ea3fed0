import { UserError } from "../../core/errors.js";
import type { RunReport, TaskReport } from "../../core/run-result.js";
import { isReportPullRequest } from "../../delivery/branch/find-owner.js";
import type { ForgeContext } from "../../delivery/forge-context.js";
import { ForgeError, isRefusal } from "../../github/explain-failure.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import { type Remark, remarksOn } from "../../review/suggestions/remarks.js";
import { failureAsNote, reporting } from "../../runtime/fill-task-report.js";
import { type Invocation, type Session, withSession } from "../../runtime/session.js";
import type { Sides } from "../check.js";
import { type Discussion, readComments, readDiscussion } from "./discussion.js";
import type { TaskReview } from "./judge-change.js";
import { type Posting, postReview } from "./post-review.js";
import { type Change, readChange } from "./read-change.js";
import { reportOf } from "./report-review.js";
import { runTasks } from "./run-tasks.js";
import { storeRejections } from "./store-rejections.js";

/** `isPosted` is false where the token may not write or the forge has failed, so that the findings have to be shown in another way. */
export type Suggested = { report: RunReport; isPosted: boolean };

type OnForge = { context: ForgeContext; pullRequest: PullRequest };

/** Reviews a contributor's pull request. `sides` is what the event says of it, for a token that may not even read it. */
export async function suggest(
  invocation: Invocation,
  number: number | undefined,
  sides: Sides = {},
): Promise<Suggested> {
  let isPosted = true;
  const report = await reporting(invocation.secrets, () => {
    const { publish, outcome, shard } = invocation.options;
    if (publish || outcome !== undefined || shard) {
      throw new UserError("suggest only posts a review, so it cannot go with publish, outcome or shard. Remove one.");
    }
    if (number === undefined) throw new UserError("Say which pull request to review, as in --pull-request 12.");
    return withSession(invocation, async (session) => {
      const { reports, posting } = await review(invocation, session, number, sides);
      isPosted = posting?.kind !== "may not write" && posting?.kind !== "failed";
      return reports;
    });
  });
  return { report, isPosted };
}

async function review(
  invocation: Invocation,
  session: Session,
  number: number,
  sides: Sides,
): Promise<{ reports: TaskReport[]; posting?: Posting }> {
  const onForge = await findPullRequest(invocation, session, number, sides);
  if (onForge && !(await wantsReview(onForge))) return { reports: [] };
  const baseBranch = onForge?.pullRequest.base ?? sides.baseBranch;
  const head = onForge?.pullRequest.headCommit ?? sides.head;
  if (!baseBranch || !head) throw new UserError(`The base or the head of pull request ${number} is unknown.`);

  const change = await readChange(session.store, baseBranch, head);
  const discussion =
    onForge && (await readDiscussion(onForge.context, await readComments(onForge.context, onForge.pullRequest)));
  // GitHub keeps secrets from Dependabot as it does from a fork, since it brings in strangers' code.
  const isFork = !(onForge?.pullRequest.own ?? sides.isOwn) || onForge?.pullRequest.author === "dependabot[bot]";
  const forge = onForge && { context: onForge.context, baseBranch };
  const { tasks, broken } = await runTasks(invocation, session, { change, isFork, forge, discussion });
  if (invocation.options.dryRun) return { reports: [...tasks.map(({ report }) => report), ...broken] };

  const remarks = await remarksOf(invocation, change, tasks);
  const posting: Posting = onForge
    ? await postReview(onForge.context, number, change, { tasks, remarks }).catch((error: unknown): Posting => {
        // What was paid for is still shown.
        if (error instanceof ForgeError) return { kind: "failed", why: error.message, news: remarks };
        throw error;
      })
    : { kind: "may not write", news: remarks };
  const reports = [...tasks.map((task) => reportOf(task, remarks, posting)), ...broken];
  if (onForge && discussion) await failureAsNote(storeWaitingRejections(onForge.context, discussion), reports);
  return { reports, posting };
}

/** Undefined where the token may not read it, but the event says enough. */
async function findPullRequest(
  { token }: Invocation,
  session: Session,
  number: number,
  { head, baseBranch }: Sides,
): Promise<OnForge | undefined> {
  const canDoWithout = head !== undefined && baseBranch !== undefined;
  if (!token && canDoWithout) return undefined;
  if (!token) throw new UserError("A review needs a token for the pull request. Set AI_TASKS_GITHUB_TOKEN.");
  const context = await session.connect();
  try {
    return { context, pullRequest: await context.forge.pullRequest(number) };
  } catch (error) {
    if (canDoWithout && isRefusal(error, 403, 404)) return undefined;
    throw error;
  }
}

/** Our own pull requests were checked when they were made. */
async function wantsReview({ context, pullRequest }: OnForge): Promise<boolean> {
  return pullRequest.state === "open" && !(await isReportPullRequest(context, pullRequest));
}

async function remarksOf({ secrets }: Invocation, change: Change, tasks: readonly TaskReview[]): Promise<Remark[]> {
  const all = tasks.flatMap(({ found }) => found);
  const remarks: Remark[] = [];
  for (const path of [...new Set(all.map((found) => found.path))].sort()) {
    const head = await change.headFile(path);
    const inFile = all.filter((found) => found.path === path);
    remarks.push(...remarksOn(path, head, inFile, secrets.redact));
  }
  return remarks;
}

/** The job that answers a comment can be dropped from the queue. This one often may not push, which is no failure. */
async function storeWaitingRejections(context: ForgeContext, discussion: Discussion): Promise<void> {
  const [problem] = (await storeRejections(context, discussion)).flatMap(({ result }) => result.problems);
  if (problem)
    throw new UserError(`A /reject holds for this pull request, but is not stored for later yet. ${problem}`);
}
