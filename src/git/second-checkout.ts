import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../core/errors.js";
import type { Snapshot } from "../core/snapshot.js";
import { findCheckout, headCommit } from "./checkout.js";
import { PastCommits } from "./past-commits.js";
import type { Store } from "./private-store.js";

/** Another repository's clone in a folder of the user's. `files` are those of `commit`, with paths from its own top. */
export type SecondCheckout = { commit: string; files: Snapshot; pastCommits: PastCommits };

/** Undefined unless this folder, given from the top, is the top of a checkout. A link to one does not count. */
export async function openSecondCheckout(first: Store, folder: string): Promise<SecondCheckout | undefined> {
  const top = join(first.checkout.top, folder);
  if (!existsSync(join(top, ".git")) || realpathSync(top) !== top) return undefined;
  const checkout = await findCheckout(top, first.checkout.env, top);
  const commit = await headCommit(checkout);
  if (!commit) throw new UserError(`The checkout in ${folder} has no commit.`);
  // actions/checkout may keep its token in a file that only that checkout includes. Our own token is not for this origin.
  const headers = [...checkout.config].filter(([key]) => /^http\..*extraheader$/.test(key));
  const onlyOnce = headers.flatMap(([key, value]) => [[key, ""] as const, [key, value] as const]);
  const store = first.forAnother(checkout, onlyOnce);
  return { commit, files: await store.snapshotOf(commit), pastCommits: new PastCommits(store) };
}
