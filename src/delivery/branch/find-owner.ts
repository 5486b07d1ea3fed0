import { posix } from "node:path";
import { UserError } from "../../core/errors.js";
import { rootOfStateDirectory } from "../../core/paths.js";
import { holdsReport, ownerIn } from "../../core/pull-request-marker.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { Address } from "../../instance/instance.js";
import { stateDirectories, stateFilesIn } from "../../state/format/in-git.js";
import { parseState } from "../../state/format/read-state.js";
import type { ForgeContext } from "../forge-context.js";
import { parseBranch } from "./branch-names.js";
import { hasTrustedMarker } from "./find-own-pull-request.js";

// From a pull request to its instance, where no config is loaded.

export async function isReportPullRequest({ forge }: ForgeContext, pullRequest: PullRequest): Promise<boolean> {
  const { own, head, base, body } = pullRequest;
  if (!own) return false;
  const named = parseBranch(head);
  if (named) return named.base === base || holdsReport(body);
  return ownerIn(body) !== undefined && hasTrustedMarker(forge, pullRequest);
}

/** The body can be edited, so what it names counts only if the branch holds such a state. */
export async function findAddress({ remote, store }: ForgeContext, pullRequest: PullRequest): Promise<Address> {
  const refs = [`refs/pull/${pullRequest.number}/head`, `refs/heads/${pullRequest.head}`];
  const tips = await remote.tips(refs);
  const head = refs.map((ref) => tips.get(ref)).find(Boolean);
  if (!head) throw new UserError(`origin has neither ${refs.join(" nor ")}.`);
  await remote.fetch([head]);

  const named = parseBranch(pullRequest.head);
  const owner = ownerIn(pullRequest.body);
  const name = named?.name ?? owner?.name ?? "";
  const all = stateDirectories(await store.snapshotOf(head)).filter((each) => posix.basename(each) === name);
  const marked = all.filter((directory) => rootOfStateDirectory(directory) === owner?.root);
  const directories = marked.length > 0 ? marked : all;
  for (const directory of directories) {
    const root = rootOfStateDirectory(directory);
    if (named && directories.length === 1) return { name, target: named.target, root };
    const target = parseState(directory, await stateFilesIn(store, head, directory)).memory.settings?.target;
    if (target && (target === named?.target || root === owner?.root)) return { name, target, root };
  }
  throw new UserError(`${pullRequest.head} holds no state of ${name}.`);
}

/** A forge gives open pull requests the new name of a renamed base, but those that have ended may keep the old. */
export async function findBaseOf({ remote }: ForgeContext, { state, base }: PullRequest): Promise<string> {
  if (state === "open") return base;
  const { tips, main } = await remote.branches();
  return tips.has(base) ? base : (main ?? base);
}
