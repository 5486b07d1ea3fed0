import { UserError } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import type { Commit } from "../../git/read-history.js";
import type { CommitRequest, CommitSigner } from "../../github/commit-signer.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import { isMadeFor } from "./commit-messages.js";

/** `head` is missing for an empty chain. `reason` is GitHub's word for why a commit is not verified. */
type Result = { kind: "signed"; head?: string; notes: string[] } | { kind: "unverified"; reason: string };

/**
 * Has GitHub make a chain of commits again, and fetches the result. No branch moves, so the caller pushes as always.
 *
 * Pushing the unsigned chain to a hidden ref uploads every file at once. A commit then takes one request, whatever its
 * files' number, size or mode.
 */
export async function signThroughForge(
  context: ForgeContext,
  signer: CommitSigner,
  names: BranchNames,
  chain: readonly Commit[],
): Promise<Result> {
  const { remote } = context;
  const last = chain.at(-1);
  if (!last) return { kind: "signed", notes: [] };
  const ref = `refs/${names.branch}/unsigned`;
  await remote.overwrite(ref, last.id);
  const result = await makeAgain(context, signer, names, chain);
  const head = result.kind === "signed" ? result.head : undefined;
  if (head) await remote.exclusively(() => remote.fetchOnTop(head));
  // A ref that is left behind does no harm, and the next signing replaces it.
  await remote.overwrite(ref).catch(() => {});
  return result;
}

async function makeAgain(
  context: ForgeContext,
  signer: CommitSigner,
  names: BranchNames,
  chain: readonly Commit[],
): Promise<Result> {
  const newIds = new Map<string, string>();
  let head: string | undefined;
  let ofPeople = 0;
  for (const { id, tree, parents, author, message } of chain) {
    const isOurs = isMadeFor(names, message);
    const created = await signer.create({
      message,
      tree,
      parents: parents.map((parent) => newIds.get(parent) ?? parent),
      // A person's commit keeps its author, at the price of the signature. We do not vouch for what we did not write.
      ...(!isOurs && { author: parseAuthor(author), committer: context.author }),
    });
    if (created.tree.sha !== tree)
      throw new UserError(`GitHub made ${created.sha} with other files than we asked for.`);
    if (isOurs && !created.verification.verified) return { kind: "unverified", reason: created.verification.reason };
    if (!isOurs) ofPeople++;
    newIds.set(id, created.sha);
    head = created.sha;
  }
  const note = `${plural(ofPeople, "commit")} of a person had to be made again, with no signature. To sign the branch's commits, run \`git rebase --force-rebase --gpg-sign\` on it.`;
  return { kind: "signed", head, notes: ofPeople > 0 ? [note] : [] };
}

/** From a commit's header. */
function parseAuthor(author: string): CommitRequest["author"] {
  const [, name = "", email = "", seconds] = /^(.*) <(.*)> (\d+)/.exec(author) ?? [];
  return { name, email, date: new Date(Number(seconds ?? 0) * 1000).toISOString().replace(".000Z", "Z") };
}
