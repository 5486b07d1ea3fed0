import { holdsReport, ownerIn } from "../../core/pull-request-marker.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { Forge } from "../../github/forge.js";
import { type BranchNames, parseBranch } from "./branch-names.js";

/** The instance's latest pull request: from its branch into any base, or from any branch into its base. */
export function findOwnPullRequest(forge: Forge, names: BranchNames): Promise<PullRequest | undefined> {
  return forge.latestPullRequest(names.branch, names.base, async (pullRequest) => {
    const { head, base, body } = pullRequest;
    if (head === names.branch) return holdsReport(body);
    return base === names.base && isMarkedFor(names, pullRequest) && hasTrustedMarker(forge, pullRequest);
  });
}

function isMarkedFor(names: BranchNames, { head, body }: PullRequest): boolean {
  const owner = ownerIn(body);
  if (owner) return owner.name === names.name && owner.root === names.root;
  const [named, ours] = [parseBranch(head), parseBranch(names.branch)];
  return holdsReport(body) && named?.name === names.name && named.target === ours?.target;
}

/** Anyone can open a pull request between two branches and paste our marker into it. We would then push to its branch. */
export async function hasTrustedMarker(forge: Forge, { head, author }: PullRequest): Promise<boolean> {
  return parseBranch(head) !== undefined || author.endsWith("[bot]") || (await forge.access(author)) === "write";
}
