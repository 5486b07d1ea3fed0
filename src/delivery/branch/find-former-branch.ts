import { holdsReport, ownerIn, ownerMarker } from "../../core/pull-request-marker.js";
import { commitsOnlyIn } from "../../git/read-history.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { ForgeContext } from "../forge-context.js";
import { type BranchNames, onBranch, parseBranch } from "./branch-names.js";
import { CommittedStates } from "./committed-states.js";
import { isVersionOf } from "./find-merge-base.js";
import type { RemoteRefs } from "./read-remote-refs.js";

/** What a journal's commit says of whose it is. */
export function journalLabel(names: BranchNames): string {
  return `${ownerMarker(names)}\nBase: ${names.base}`;
}

/**
 * The branch under which an instance worked before its target or its base was renamed. It goes on under that name, so
 * that its pull request, its journal and what a closed pull request left behind all still count. A journal's ref is
 * never deleted, so those refs tell every name that has been in use.
 */
export async function findFormerBranch(
  context: ForgeContext,
  wanted: BranchNames,
  refs: RemoteRefs,
): Promise<BranchNames | undefined> {
  for (const [branch, journal] of refs.journals) {
    const former = onBranch(wanted, branch);
    if (await wasOurs(context, { wanted, former, journal, base: refs.base })) return former;
  }
  return undefined;
}

/** `journal` and `base` are commits. */
type Candidate = { wanted: BranchNames; former: BranchNames; journal: string; base: string };

async function wasOurs(context: ForgeContext, candidate: Candidate): Promise<boolean> {
  const { remote, store, forge } = context;
  const { wanted, former, journal } = candidate;
  const isAnotherBase = async (name: string | undefined): Promise<boolean> =>
    name !== undefined && name !== wanted.base && (await remote.tips([`refs/heads/${name}`])).has(`refs/heads/${name}`);
  const named = parseBranch(former.branch);
  if (!named || (await isAnotherBase(named.base))) return false;

  await remote.exclusively(() => remote.fetch([journal]));
  const label = (await commitsOnlyIn(store, journal, [])).at(-1)?.message ?? "";
  const owner = ownerIn(label);
  const lastBase = /^Base: (.+)$/m.exec(label)?.[1];
  if ((owner && owner.root !== wanted.root) || (await isAnotherBase(lastBase))) return false;
  if (owner && lastBase === wanted.base) return true;

  // 1.0.0 did not label its journals.
  const hasOurRoot = owner !== undefined || named.target === parseBranch(wanted.branch)?.target;
  const isOurs = ({ head, body }: PullRequest): boolean => head === former.branch && holdsReport(body);
  const pullRequest = await forge.latestPullRequest(former.branch, named.base, isOurs);
  if (!pullRequest) return hasOurRoot;
  if (await isAnotherBase(pullRequest.base)) return false;
  if (hasOurRoot && pullRequest.base === wanted.base) return true;
  return remote.exclusively(() => holdsOurState(context, candidate, pullRequest, hasOurRoot));
}

/** A base that is gone may have been deleted, and not renamed. Then ours lacks the commit that the state was made on. */
async function holdsOurState(
  context: ForgeContext,
  { wanted, former, base }: Candidate,
  { number, headCommit, base: itsBase }: PullRequest,
  hasOurRoot: boolean,
): Promise<boolean> {
  const { remote, store } = context;
  const headRef = `refs/pull/${number}/head`;
  const head = (await remote.tips([headRef])).get(headRef) ?? headCommit;
  if (!head || !(await remote.fetchIfOffered(head))) return false;
  await remote.deepen(head, base);
  const { memory } = await new CommittedStates(context, former).atEndOfPullRequest(number, head, base);
  if (!hasOurRoot && memory.settings?.target !== parseBranch(former.branch)?.target) return false;
  if (itsBase === wanted.base) return true;
  if (!memory.base || !(await remote.fetchIfOffered(memory.base))) return false;
  await remote.deepen(memory.base, base);
  const lacking = (await commitsOnlyIn(store, memory.base, [base])).at(-1);
  // The base may have been rewritten as well.
  return !lacking || (await commitsOnlyIn(store, base, [memory.base])).some((commit) => isVersionOf(lacking, commit));
}
