import type { StoredSettings } from "../../core/stored-settings.js";
import { retire } from "../../state/transitions/fixes.js";
import { apply, findingsOf, type Step, type World } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import { newSince } from "../pull-request/body-content.js";
import { Comments } from "../pull-request/comments.js";
import type { BranchNames } from "./branch-names.js";
import { carryOver, closedMark } from "./carry-over-closed.js";
import type { Start } from "./find-start.js";
import type { RemoteJournal } from "./remote-journal.js";

/** The start point with the journal and reviewers' commands applied. */
export type Standing = { start: Start; world: World; applied: Step[]; conversation?: Comments };

/** Adds to the journal what a closed pull request leaves behind, and the commands that are not handled yet. */
export async function stand(
  site: ForgeContext,
  names: BranchNames,
  start: Start,
  journal: RemoteJournal,
  settings?: StoredSettings,
): Promise<Standing> {
  const { pullRequest, head } = start.tips;
  const conversation = pullRequest && (await Comments.read(site, pullRequest));
  if (start.blocked) return { start, world: start.world, applied: [], conversation };

  let { world, applied } = apply(start.world, journal.steps);
  if (start.readClosed && pullRequest && world.memory.handled?.[closedMark(pullRequest.number, head)] === undefined) {
    const closed = await start.readClosed();
    journal.prepend(await carryOver(site, names, closed, start.world, journal.steps));
    ({ world, applied } = apply(start.world, journal.steps));
  }
  const committed = findingsOf(start.baseState);
  const memory = { ...world.memory, settings: settings ?? world.memory.settings };
  world = retire({ files: world.files, units: world.units, memory }, committed);
  const commands = (await conversation?.unhandled(world, names, start)) ?? [];
  journal.add(commands);
  return {
    start,
    world: retire(apply(world, commands).world, committed),
    applied: [...applied, ...commands],
    conversation,
  };
}

/** A push starts CI and notifies reviewers, so it needs one of these reasons. */
export function isWorthPushing({ start, world, applied }: Standing): boolean {
  const news = applied.some(({ changes }) => changes.length > 0) || newSince(world, start.shown).length > 0;
  const answered = applied.some(({ comment, units }) => comment && units.length > 0);
  return news || (start.continues && (start.conflicted || answered));
}
