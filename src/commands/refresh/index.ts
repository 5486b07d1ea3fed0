import type { RunReport, TaskReport } from "../../core/run-result.js";
import { findBaseBranch } from "../../delivery/branch/find-base-branch.js";
import { findAddress, isReportPullRequest } from "../../delivery/branch/find-owner.js";
import { ReportBranch } from "../../delivery/branch/report-branch.js";
import type { Delivery } from "../../delivery/destination.js";
import type { ForgeContext } from "../../delivery/forge-context.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import {
  blankReport,
  describeError,
  recordDelivery,
  recordFailure,
  reporting,
} from "../../runtime/fill-task-report.js";
import { type Invocation, withSession } from "../../runtime/session.js";
import { editAgain } from "./edit-again.js";

/**
 * Makes the open report pull requests of a base mergeable again. It runs no task code and needs no model key.
 * `eventBase` is the base of the pull request whose merge started this.
 */
export async function refresh(invocation: Invocation, eventBase?: string): Promise<RunReport> {
  const unread: string[] = [];
  const { result, tasks } = await reporting(invocation.secrets, () =>
    withSession(invocation, async (session) => {
      const context = await session.connect();
      const base =
        invocation.options.base ??
        eventBase ??
        (await findBaseBranch(session.checkout, context.remote, invocation.env));
      const reports: TaskReport[] = [];
      for (const pullRequest of await context.forge.openPullRequests(base)) {
        try {
          if (await isReportPullRequest(context, pullRequest)) reports.push(await refreshOne(context, pullRequest));
        } catch (error) {
          // One whose task cannot be told must not keep the others in conflict.
          unread.push(context.redact(describeError(error)));
        }
      }
      return reports;
    }),
  );
  const problems = [...result.problems, ...unread];
  return { result: { ...result, ok: result.ok && unread.length === 0, problems }, tasks };
}

async function refreshOne(context: ForgeContext, pullRequest: PullRequest): Promise<TaskReport> {
  const address = await findAddress(context, pullRequest);
  const report = blankReport(address);
  const branch = new ReportBranch(context, address, pullRequest.base, undefined, pullRequest.head);
  try {
    recordDelivery(report, await branch.retryLostRaces(() => resolveConflicts(branch, pullRequest)));
  } catch (error) {
    recordFailure(report, error);
  }
  return report;
}

/** Undefined on a lost race. */
async function resolveConflicts(branch: ReportBranch, { number, url }: PullRequest): Promise<Delivery | undefined> {
  const pending = await branch.read();
  const { start, world } = pending;
  // A push starts CI and may cost approvals, so a branch that can be merged is left alone.
  if (start.blocked || !start.conflicted) {
    const notes = start.blocked ? ["A person's commit conflicts with the base, and is left for them to resolve."] : [];
    return { world, applied: [], delivered: "nothing", pullRequest: { number, url }, problems: [], notes };
  }
  return branch.publish(branch.addToJournal(pending, await editAgain(world, start.shownState)));
}
