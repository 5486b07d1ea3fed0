import type { Commit } from "../../git/read-history.js";
import type { BranchNames } from "./branch-names.js";
import { isMadeFor } from "./commit-messages.js";

/** Who commits what is made through GitHub's API or with one of its buttons, such as "Update branch". */
export const GITHUB_COMMITTER = "noreply@github.com";

/** We made this commit, and no person has amended or rebased it, which would have made them its committer. */
export function isAsWeMadeIt(names: BranchNames, { message, author, committer }: Commit): boolean {
  const isByAuthor = author.includes(`<${committer.email}>`) || committer.email === GITHUB_COMMITTER;
  return isByAuthor && isMadeFor(names, message);
}
