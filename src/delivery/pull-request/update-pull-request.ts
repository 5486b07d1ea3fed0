import { hashData } from "../../core/hash.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { plural } from "../../core/text.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import { marker, renderBody } from "../../report/pull-request-body.js";
import { renderAnnouncement, renderBlocked, renderClosed } from "../../report/pull-request-comments.js";
import { dismissalsOf, findingsOf } from "../../state/world.js";
import type { BranchNames } from "../branch/branch-names.js";
import type { Blocked } from "../branch/find-start.js";
import type { PendingBranch } from "../branch/pending-branch.js";
import type { ForgeContext } from "../forge-context.js";
import { bodyContent } from "./body-content.js";
import type { Comments } from "./comments.js";

/** The branch as it now is, and whether it has just been pushed. */
export type Published = PendingBranch & {
  context: ForgeContext;
  names: BranchNames;
  settings: StoredSettings;
  pushed: boolean;
};

/** `opened` is a pull request that was not there before. */
type Updated = { opened?: PullRequest; notes: string[] };

/** Opens the pull request or renews its body, announces what is new, and posts the replies to reviewers' commands. */
export async function updatePullRequest(published: Published): Promise<Updated> {
  const { start, world, comments } = published;
  const latest = start.refs.pullRequest;
  // First, so that it is not lost if no new pull request can be opened.
  if (latest?.state === "closed") await explainClosing(published, latest);
  let updated: Updated = { notes: [] };
  if (latest?.state === "open") await renew(published, latest);
  else updated = await openIfNeeded(published);
  const replies = (await comments?.postReplies(world.memory.handled)) ?? 0;
  if (replies > 0) updated.notes.push(`Answered ${plural(replies, "comment")}.`);
  return updated;
}

/** Editing the body notifies nobody, so that is done even without a push. Only findings never announced get a comment. */
async function renew({ context, names, settings, start, world, pushed }: Published, open: PullRequest): Promise<void> {
  const { forge, redact, buildUrl } = context;
  const content = await bodyContent(context, names, settings, world, start.baseState);
  if (pushed || !open.body.includes(marker(`report ${content.stamp}`))) {
    const body = redact(renderBody(content));
    if (body !== open.body) await forge.update(open.number, { body });
  }
  if (!pushed) return;
  const announced = new Set([...(world.memory.announced ?? []), ...findingsOf(start.shownState).map(({ id }) => id)]);
  const news = content.findings.filter(({ id }) => !announced.has(id));
  if (news.length > 0) await forge.comment(open.number, redact(renderAnnouncement(news, content, buildUrl)));
}

/** After a push, or for a branch that an earlier run pushed and could not open a pull request for. */
async function openIfNeeded({ context, names, settings, start, world, pushed }: Published): Promise<Updated> {
  const wasPushedEarlier = start.continues && start.shownState.memory.base !== undefined;
  if (!pushed && !wasPushedEarlier) return { notes: [] };
  const content = await bodyContent(context, names, settings, world, start.baseState);
  if (!pushed && content.findings.length + content.takenBack === 0) return { notes: [] };
  const { title = settings.title, ...extras } = settings.pullRequest;
  const body = context.redact(renderBody(content));
  const { pullRequest, notes } = await context.forge.open({
    head: names.branch,
    base: names.base,
    title,
    body,
    ...extras,
  });
  return { opened: pullRequest, notes };
}

async function explainClosing({ world, comments }: Published, { number }: PullRequest): Promise<void> {
  const dismissed = dismissalsOf(world).filter(({ closed }) => closed === number).length;
  if (dismissed > 0) await comments?.postOnce(renderClosed(dismissed));
}

/** Comments once for each conflict, and gives the run's problem. */
export async function reportBlocked(
  { base, branch }: BranchNames,
  comments: Comments | undefined,
  { paths, cure, mergeBase }: Blocked,
): Promise<string> {
  await comments?.postOnce(renderBlocked(hashData([paths, mergeBase]), { base, branch, paths, cure }));
  return `A commit on ${branch} conflicts with ${base} in ${paths.slice(0, 50).join(", ")}. Nothing is judged or pushed until a ${cure} resolves that.`;
}
