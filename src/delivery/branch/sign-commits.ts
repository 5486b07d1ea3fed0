import { UserError } from "../../core/errors.js";
import { isOn } from "../../git/checkout.js";
import { sign } from "../../git/make-commits.js";
import { type Commit, commitsOnlyIn } from "../../git/read-history.js";
import type { CommitSigner } from "../../github/commit-signer.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import { isMadeFor } from "./commit-messages.js";
import type { Start } from "./find-start.js";
import { GITHUB_COMMITTER, isAsWeMadeIt } from "./own-commits.js";
import { signThroughForge } from "./sign-through-forge.js";

/** `head` has the same files as the commit that was given. */
export type Signed = { head: string; notes: string[] };

/** Signs the commits that the forge does not have yet: with the checkout's key, or else through GitHub where wanted. */
export async function signIfWanted(
  context: ForgeContext,
  names: BranchNames,
  start: Start,
  head: string,
): Promise<Signed> {
  const { store, forge, author, signCommits } = context;
  const { base, branch } = start.refs;
  const newCommits = (): Promise<Commit[]> => commitsOnlyIn(store, head, branch ? [base, branch] : [base]);
  if (isOn(store.checkout, "commit.gpgsign")) {
    return { head: (await sign(store, await newCommits(), author)) ?? head, notes: [] };
  }
  const signer = signCommits === false ? undefined : await forge.commitSigner();
  if (!signer || !(signCommits || (await isExpected(context, signer, names, start)))) return { head, notes: [] };

  const chain = await commitsToSign(context, names, { base, head, fresh: await newCommits() });
  const result = await signThroughForge(context, signer, names, chain);
  if (result.kind === "signed") return { head: result.head ?? head, notes: result.notes };
  const why = `GitHub did not sign the commits (${result.reason}). It signs for the job's token or an App's, and not for a personal one.`;
  if (signCommits) throw new UserError(`${why} The work is saved, and a run with such a token delivers it.`);
  // Unsigned commits can still be reviewed, and merged by someone who may bypass the rule.
  return { head, notes: [`${why} A rule that requires signatures will block the merge.`] };
}

/** The new commits, and our unsigned ones from before signing was wanted, unless a person's commit stands on those. */
async function commitsToSign(
  { store }: ForgeContext,
  names: BranchNames,
  { base, head, fresh }: { base: string; head: string; fresh: readonly Commit[] },
): Promise<Commit[]> {
  const all = await commitsOnlyIn(store, head, [base]);
  const isFresh = ({ id }: Commit): boolean => fresh.some((each) => each.id === id);
  const lastOfPerson = all.findLastIndex((commit) => !isFresh(commit) && !isAsWeMadeIt(names, commit));
  const firstUnsigned = all.findIndex(({ committer }, at) => at > lastOfPerson && committer.email !== GITHUB_COMMITTER);
  return all.filter((commit, at) => isFresh(commit) || (firstUnsigned >= 0 && at >= firstUnsigned));
}

/** A branch that GitHub has signed stays signed, even if only the nightly workflow has the setting. */
async function isExpected(
  { store }: ForgeContext,
  signer: CommitSigner,
  names: BranchNames,
  { refs, continues }: Start,
): Promise<boolean> {
  const pushed = continues && refs.branch ? await commitsOnlyIn(store, refs.branch, [refs.base]) : [];
  return (
    pushed.some(({ committer, message }) => committer.email === GITHUB_COMMITTER && isMadeFor(names, message)) ||
    (await signer.isRequiredOn(names.base)) ||
    signer.isRequiredOn(names.branch)
  );
}
