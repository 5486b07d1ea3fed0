import type { PullRequest } from "../../github/find-pull-request.js";
import type { ForgeContext } from "../forge-context.js";
import { type BranchNames, onBranch } from "./branch-names.js";
import { findFormerBranch } from "./find-former-branch.js";
import { findOwnPullRequest } from "./find-own-pull-request.js";
import { type RemoteRefs, readRemoteRefs } from "./read-remote-refs.js";

type Located = { names: BranchNames; refs: RemoteRefs };

/** Finds an instance's branch and pull request, under whatever names they have by now. */
export class BranchLocator {
  /** After the first look the journal stays the same, since the run's steps go there. */
  private isSettled = false;

  constructor(
    private readonly context: ForgeContext,
    private usual: BranchNames,
  ) {}

  async locate(): Promise<Located> {
    let located = await this.look();
    if (this.isSettled) return located;
    const { journal, pullRequest } = located.refs;
    if (!journal && pullRequest?.head !== located.names.branch) {
      const former = await findFormerBranch(this.context, this.usual, located.refs);
      if (former) {
        this.usual = former;
        located = await this.look();
      }
    }
    this.usual = { ...located.names, base: this.usual.base };
    this.isSettled = true;
    return located;
  }

  latestPullRequest(): Promise<PullRequest | undefined> {
    return findOwnPullRequest(this.context.forge, this.usual);
  }

  /** An open pull request decides both the branch and the base, since people can change either. */
  private async look(): Promise<Located> {
    const latest = await this.latestPullRequest();
    const names = latest?.state === "open" ? { ...onBranch(this.usual, latest.head), base: latest.base } : this.usual;
    const withJournal = this.isSettled ? { ...names, journalRef: this.usual.journalRef } : names;
    return { names: withJournal, refs: await readRemoteRefs(this.context, withJournal, latest) };
  }
}
