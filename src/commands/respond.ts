import { UserError } from "../core/errors.js";
import { stateDirectory } from "../core/paths.js";
import type { RunReport, TaskReport } from "../core/run-result.js";
import { parseBranch } from "../delivery/branch/branch-names.js";
import { ReportBranch } from "../delivery/branch/report-branch.js";
import type { ForgeContext } from "../delivery/forge-context.js";
import { Comments } from "../delivery/pull-request/comments.js";
import type { PullRequest } from "../github/forge.js";
import { type Invocation, withSession } from "../runtime/session.js";
import { blankReport, recordDelivery, recordFailure, reporting } from "../runtime/task-report.js";
import { stateDirectories, stateFilesIn } from "../state/format/in-git.js";
import { parseState } from "../state/format/read-state.js";

/** Carries out the commands on a pull request. It runs no task code and needs no model key. */
export function respond(invocation: Invocation, number: number, commentId?: string): Promise<RunReport> {
  return reporting(invocation.secrets.redact, () =>
    withSession(invocation, async (session): Promise<TaskReport[]> => {
      const site = await session.connect();
      const pullRequest = await site.forge.pullRequest(number);
      const named = pullRequest.own ? parseBranch(pullRequest.head) : undefined;
      if (!named || named.base !== pullRequest.base) return [];

      // Anyone can comment, so nothing is fetched or pushed unless someone with the right has given a command.
      const conversation = await Comments.read(site, pullRequest);
      if (!(await conversation.hasCommands())) {
        await conversation.reply();
        return [];
      }
      const address = { ...named, root: await findRoot(site, pullRequest, named.name, named.target) };
      const report = blankReport(address);
      const latest = await site.forge.latestPullRequest(pullRequest.head, pullRequest.base);
      if (latest && latest.number !== number) await conversation.redirect(commentId, latest.url);
      const place = new ReportBranch(site, address, named.base);
      await place.deliver().then(
        (delivery) => recordDelivery(report, delivery),
        (error: unknown) => recordFailure(report, error),
      );
      const [problem] = report.result.problems;
      // Read again, since the answer may have been posted before things went wrong.
      if (problem)
        await Comments.read(site, pullRequest)
          .then((now) => now.postpone(commentId, site.redact(problem)))
          .catch((error: unknown) => recordFailure(report, error));
      return [report];
    }),
  );
}

/** With no config to ask, the target's root is where the branch has this instance's state. */
async function findRoot(
  { remote, store }: ForgeContext,
  pullRequest: PullRequest,
  name: string,
  target: string,
): Promise<string> {
  const refs = [`refs/pull/${pullRequest.number}/head`, `refs/heads/${pullRequest.head}`];
  const tips = await remote.tips(refs);
  const head = refs.map((ref) => tips.get(ref)).find(Boolean);
  if (!head) throw new UserError(`origin has neither ${refs.join(" nor ")}.`);
  await remote.fetch([head]);
  const own = stateDirectory("", name);
  const directories = stateDirectories(await store.snapshotOf(head)).filter((each) => `/${each}`.endsWith(`/${own}`));
  for (const directory of directories) {
    const only = directories.length === 1;
    if (only || parseState(directory, await stateFilesIn(store, head, directory)).memory.settings?.target === target) {
      return directory.slice(0, -own.length).replace(/\/$/, "");
    }
  }
  throw new UserError(`${pullRequest.head} holds no state of ${name}.`);
}
