import { UserError } from "../../core/errors.js";
import type { Remote } from "../../git/remote.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { ForgeContext } from "../forge-context.js";
import { type BranchNames, branchOfJournal, journalRefOf } from "./branch-names.js";

/** The commits that the remote's refs point to now, and the report branch's latest pull request. */
export type RemoteRefs = {
  base: string;
  branch?: string;
  journal?: string;
  pullRequest?: PullRequest;
  /** The last commit of that pull request, if it has ended. */
  endedHead?: string;
  /** The journal of each branch that an instance of this name has used, for any target or base. */
  journals: ReadonlyMap<string, string>;
  /** The report branches of all instances. */
  reportBranches: string[];
};

/** `latest` must have been looked up first, so that the refs are no older than it. */
export async function readRemoteRefs(
  { remote, forge }: ForgeContext,
  names: BranchNames,
  latest: PullRequest | undefined,
): Promise<RemoteRefs> {
  const baseRef = `refs/heads/${names.base}`;
  const branchRef = `refs/heads/${names.branch}`;
  const headRef = `refs/pull/${latest?.number}/head`;
  const patterns = ["refs/heads/ai-tasks/*", journalRefOf(`ai-tasks/${names.name}/*`)];
  const tips = await remote.tips([baseRef, branchRef, names.journalRef, ...patterns, ...(latest ? [headRef] : [])]);
  const base = tips.get(baseRef);
  if (!base) throw new UserError(`origin has no branch ${names.base}. Push it, or give another base.`);
  const refs = { base, branch: tips.get(branchRef), journal: tips.get(names.journalRef), ...otherRefs(tips) };
  if (!latest || (latest.state === "open" && refs.branch)) return { ...refs, pullRequest: latest };

  // Deleting the branch ends a pull request. It may have been merged just before, or the forge may not have noticed yet.
  const ended = latest.state === "open" ? await forge.pullRequest(latest.number) : latest;
  const pullRequest: PullRequest = ended.state === "open" ? { ...ended, state: "closed" } : ended;
  const endedHead = tips.get(headRef) ?? (await fetchReportedHead(remote, pullRequest)) ?? refs.branch;
  return { ...refs, pullRequest, endedHead };
}

function otherRefs(tips: ReadonlyMap<string, string>): Pick<RemoteRefs, "journals" | "reportBranches"> {
  const journals = new Map<string, string>();
  for (const [ref, commit] of tips) {
    const branch = branchOfJournal(ref);
    if (branch) journals.set(branch, commit);
  }
  const reportBranches = [...tips.keys()].flatMap((ref) => /^refs\/heads\/(ai-tasks\/.+)/.exec(ref)?.[1] ?? []);
  return { journals, reportBranches };
}

/** For a server that hides the refs of pull requests. It may have deleted the commit, too. */
async function fetchReportedHead(remote: Remote, { headCommit }: PullRequest): Promise<string | undefined> {
  if (!headCommit) return undefined;
  return (await remote.exclusively(() => remote.fetchIfOffered(headCommit))) ? headCommit : undefined;
}

export function samePullRequest(a: PullRequest | undefined, b: PullRequest | undefined): boolean {
  return a?.number === b?.number && a?.state === b?.state && a?.base === b?.base;
}

/** The journal is left out, because it is applied after the start is found. */
export function giveSameStart(a: RemoteRefs, b: RemoteRefs): boolean {
  const sameCommits = a.base === b.base && a.branch === b.branch && a.endedHead === b.endedHead;
  return sameCommits && samePullRequest(a.pullRequest, b.pullRequest);
}
