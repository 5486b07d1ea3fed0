import { hashData } from "../../core/hash.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { plural } from "../../core/text.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import { type BodyContent, marker, renderBody } from "../../report/pull-request-body.js";
import { renderBlocked, renderClosed } from "../../report/pull-request-comments.js";
import { dismissalsOf } from "../../state/world.js";
import type { BranchNames } from "../branch/branch-names.js";
import type { Blocked } from "../branch/find-start.js";
import type { PendingBranch } from "../branch/pending-branch.js";
import type { ForgeContext } from "../forge-context.js";
import { announce } from "./announce.js";
import { bodyContent } from "./body-content.js";
import type { Comments } from "./comments.js";
import { joinBody, splitBody } from "./shared-body.js";

/** The branch as it now is, and whether it has just been pushed. */
export type Published = PendingBranch & {
  context: ForgeContext;
  names: BranchNames;
  settings: StoredSettings;
  pushed: boolean;
  /** The ids of the comments whose commands this job, and no other, carried out. */
  answered: ReadonlySet<string>;
};

/** `opened` is a pull request that was not there before. */
type Updated = { opened?: PullRequest; notes: string[] };

/** In the body of a new pull request until its labels and reviewers are asked for. */
const UNFINISHED = marker("unfinished");
const NO_ROOM = "The pull request's body was not renewed, because the text that people added leaves no room.";

/**
 * Opens the pull request or renews its body, announces what is new, and posts the replies to reviewers' commands. The
 * forge may fail at any call, so they come in an order that lets the next run see what is left to do.
 */
export async function updatePullRequest(published: Published): Promise<Updated> {
  const latest = published.start.refs.pullRequest;
  if (latest?.state === "open") return { notes: [...(await renew(published, latest)), ...(await reply(published))] };
  // These go first: once a new pull request is open, no run looks at this one again.
  if (latest?.state === "closed") await explainClosing(published, latest);
  const replied = await reply(published);
  const { opened, notes } = await openIfNeeded(published);
  return { opened, notes: [...notes, ...replied] };
}

async function reply({ comments, world, answered }: Published): Promise<string[]> {
  const replies = (await comments?.postReplies(world.memory.handled, answered)) ?? 0;
  return replies > 0 ? [`Answered ${plural(replies, "comment")}.`] : [];
}

/** Editing the body notifies nobody, so that is done even without a push. It comes last, as the sign that all is done. */
async function renew(published: Published, open: PullRequest): Promise<string[]> {
  const { context, names, settings, start, world, pushed, comments } = published;
  const content = await bodyContent(context, names, settings, world, start.baseState);
  const isUnfinished = open.body.includes(UNFINISHED);
  if (!pushed && !isUnfinished && open.body.includes(marker(`report ${content.stamp}`))) return [];
  await context.loadRules();
  const notes = isUnfinished ? await context.forge.addLabelsAndReviewers(open.number, settings.pullRequest) : [];
  if (comments) await announce(published, comments, content);
  return [...notes, ...(await writeBody(context, open.number, content))];
}

async function writeBody(context: ForgeContext, number: number, content: BodyContent): Promise<string[]> {
  // Read again, since a person may have edited it while we pushed.
  const { body: present } = await context.forge.pullRequest(number);
  const body = bodyWith(context, content, present);
  if (body === undefined) return [NO_ROOM];
  if (body !== present) await context.forge.update(number, { body });
  return [];
}

function bodyWith({ redact }: ForgeContext, content: BodyContent, present: string): string | undefined {
  return joinBody(splitBody(present), (bytes) => redact(renderBody(content, bytes)));
}

/** After a push, or for a branch that an earlier run pushed and could not open a pull request for. */
async function openIfNeeded({ context, names, settings, start, world, pushed }: Published): Promise<Updated> {
  const wasPushedEarlier = start.continues && start.shownState.memory.base !== undefined;
  if (!pushed && !wasPushedEarlier) return { notes: [] };
  const content = await bodyContent(context, names, settings, world, start.baseState);
  if (!pushed && content.findings.length + content.takenBack === 0) return { notes: [] };
  await context.loadRules();
  const { title = settings.title, ...extras } = settings.pullRequest;
  const body = bodyWith(context, content, "") ?? "";
  const hasExtras = Boolean(extras.labels?.length || extras.reviewers?.length);
  const { pullRequest, notes } = await context.forge.open({
    head: names.branch,
    base: names.base,
    title,
    body: hasExtras ? body.replace("\n", `${UNFINISHED}\n`) : body,
    ...extras,
  });
  if (hasExtras) notes.push(...(await writeBody(context, pullRequest.number, content)));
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
