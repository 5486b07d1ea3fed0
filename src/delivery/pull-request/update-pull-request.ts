import { hashData } from "../../core/hash.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { plural } from "../../core/text.js";
import type { PullRequest } from "../../github/forge.js";
import { marker, renderBody } from "../../report/pull-request-body.js";
import { renderAnnouncement, renderBlocked, renderClosed } from "../../report/pull-request-comments.js";
import { findingsOf } from "../../state/world.js";
import type { BranchNames } from "../branch/branch-names.js";
import type { Standing } from "../branch/current-state.js";
import type { Blocked } from "../branch/find-start.js";
import type { ForgeContext } from "../forge-context.js";
import { pageFor } from "./body-content.js";

/** What reviewers are told about, once the branch is as it should be. */
export type Telling = Standing & { site: ForgeContext; names: BranchNames; settings: StoredSettings; pushed: boolean };

/** `opened` is a pull request that was not there before. */
export type Told = { opened?: PullRequest; notes: string[] };

export async function tell(telling: Telling): Promise<Told> {
  const { start, world, conversation } = telling;
  const latest = start.tips.pullRequest;
  // First, so that it is not lost if no new pull request can be opened.
  if (latest?.state === "closed") await explainClosing(telling, latest);
  const told = latest?.state === "open" ? await refresh(telling, latest) : await openIfDue(telling);
  const replies = (await conversation?.reply(world.memory.handled)) ?? 0;
  if (replies > 0) told.notes.push(`Answered ${plural(replies, "comment")}.`);
  return told;
}

/** Editing the body notifies nobody, so a quiet night does that too. Only findings never announced get a comment. */
async function refresh({ site, names, settings, start, world, pushed }: Telling, open: PullRequest): Promise<Told> {
  const page = await pageFor(site, names, settings, world, start.baseState);
  if (pushed || !open.body.includes(marker(`report ${page.stamp}`))) {
    const body = site.redact(renderBody(page));
    if (body !== open.body) await site.forge.update(open.number, { body });
  }
  const announced = new Set([...(world.memory.announced ?? []), ...findingsOf(start.shown).map(({ id }) => id)]);
  const fresh = pushed ? page.findings.filter(({ id }) => !announced.has(id)) : [];
  if (fresh.length > 0)
    await site.forge.comment(open.number, site.redact(renderAnnouncement(fresh, page, site.buildUrl)));
  return { notes: [] };
}

/** After a push, or for a branch that an earlier run pushed and could not open a pull request for. */
async function openIfDue({ site, names, settings, start, world, pushed }: Telling): Promise<Told> {
  if (!pushed && !(start.continues && start.shown.memory.base !== undefined)) return { notes: [] };
  const page = await pageFor(site, names, settings, world, start.baseState);
  if (!pushed && page.findings.length + page.takenBack === 0) return { notes: [] };
  const { title = settings.title, ...extras } = settings.pullRequest;
  const body = site.redact(renderBody(page));
  const { pullRequest, notes } = await site.forge.open({
    head: names.branch,
    base: names.base,
    title,
    body,
    ...extras,
  });
  return { opened: pullRequest, notes };
}

async function explainClosing({ world, conversation }: Telling, { number }: PullRequest): Promise<void> {
  let dismissed = 0;
  for (const { dismissals } of world.units.values())
    dismissed += dismissals?.filter(({ closed }) => closed === number).length ?? 0;
  if (dismissed > 0) await conversation?.sayOnce(renderClosed(dismissed));
}

/** Comments once for each conflict, and gives the run's problem. */
export async function tellBlocked(
  { base, branch }: BranchNames,
  { conversation }: Standing,
  { paths, cure, fork }: Blocked,
): Promise<string> {
  await conversation?.sayOnce(renderBlocked(hashData([paths, fork]), { base, branch, paths, cure }));
  return `A commit on ${branch} conflicts with ${base} in ${paths.slice(0, 50).join(", ")}. Nothing is judged or pushed until a ${cure} resolves that.`;
}
