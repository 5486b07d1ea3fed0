import { UserError } from "../../core/errors.js";
import type { PullRequest } from "../../github/forge.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";

/** The remote as it stands. */
export type RemoteRefs = {
  base: string;
  branch?: string;
  journal?: string;
  pullRequest?: PullRequest;
  /** The last commit of a pull request that has ended. */
  head?: string;
};

export async function readRemoteRefs({ remote, forge }: ForgeContext, names: BranchNames): Promise<RemoteRefs> {
  const latest = await forge.latestPullRequest(names.branch, names.base);
  const refs = [`refs/heads/${names.base}`, `refs/heads/${names.branch}`, names.journalRef];
  if (latest) refs.push(`refs/pull/${latest.number}/head`);
  const found = await remote.tips(refs);
  const [base, branch, journal, head] = refs.map((ref) => found.get(ref));
  if (!base) throw new UserError(`origin has no branch ${names.base}. Push it, or give another base.`);
  if (!latest || (latest.state === "open" && branch)) return { base, branch, journal, pullRequest: latest };
  // Deleting the branch ends a pull request. It may have been merged just before, or the forge may not have noticed yet.
  const ended = latest.state === "open" ? await forge.pullRequest(latest.number) : latest;
  const pullRequest: PullRequest = ended.state === "open" ? { ...ended, state: "closed" } : ended;
  return { base, branch, journal, pullRequest, head: head ?? (await reportedHead(remote, pullRequest)) ?? branch };
}

/** For a server that hides the refs of pull requests. It may have let the commit go, too. */
async function reportedHead(remote: ForgeContext["remote"], { headCommit }: PullRequest): Promise<string | undefined> {
  if (!headCommit) return undefined;
  try {
    await remote.exclusively(() => remote.fetch([headCommit]));
    return headCommit;
  } catch (error) {
    if (error instanceof UserError && /not our ref|unadvertised object/.test(error.message)) return undefined;
    throw error;
  }
}

export function samePullRequest(a: PullRequest | undefined, b: PullRequest | undefined): boolean {
  return a?.number === b?.number && a?.state === b?.state;
}

/** Whether both give the same start. The journal comes after that. */
export function sameStart(a: RemoteRefs, b: RemoteRefs): boolean {
  return (
    a.base === b.base && a.branch === b.branch && a.head === b.head && samePullRequest(a.pullRequest, b.pullRequest)
  );
}
