import { posix } from "node:path";
import { hashData } from "../../core/hash.js";
import { fromTop } from "../../core/paths.js";
import { generationMarker, ownerMarker } from "../../core/pull-request-marker.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import type { BodyContent } from "../../report/pull-request-body.js";
import { isRejectedOrDismissed } from "../../state/entry.js";
import { backlogOf } from "../../state/waiting.js";
import { progressOf } from "../../state/work-list-progress.js";
import { decisionsOf, entryOf, findingsOf, fixesOf, newSince, type State, type World } from "../../state/world.js";
import type { BranchNames } from "../branch/branch-names.js";
import { generationOf } from "../branch/reverted-merge.js";
import type { ForgeContext } from "../forge-context.js";
import { replacementsOf } from "./changed-words.js";

/** What the pull request's body is made from. */
export async function bodyContent(
  { forge }: ForgeContext,
  names: BranchNames,
  settings: StoredSettings,
  state: World,
  base: State,
): Promise<BodyContent> {
  const findings = newSince(state, base);
  const decisionsOnBase = new Set(decisionsOf(base).map(({ file }) => file));
  const rejected = decisionsOf(state).filter(({ file }) => !decisionsOnBase.has(file)).length;
  const progress = progressOf(state);
  const backlog = backlogOf(state);
  const links = new Map<string, string>();
  for (const { path, line } of findings) {
    // The branch does not hold a built file that git ignores, so a link would lead nowhere.
    if (path === undefined || !state.files.kind(posix.join(names.root, path))) continue;
    for (const at of [undefined, line]) {
      links.set(`${at} ${path}`, await forge.fileUrl(names.branch, fromTop(names.root, path), at));
    }
  }
  return {
    settings,
    findings,
    toFixAgain: new Set(findings.flatMap(({ unit }) => entryOf(state, unit).toFixAgain ?? [])),
    rejected,
    progress,
    markers: ownerMarker(names) + generationMarker(generationOf(base)),
    backlog,
    takenBack: findingsOf(base).filter((finding) => isTakenBack(finding, state, base)).length,
    older: findingsOf(state).length - findings.length,
    reportUrl: await forge.fileUrl(names.branch, `${names.directory}/report.md`),
    // Without a push, the body is renewed only when this changes. Reworded findings and moved lines do not change it.
    stamp: hashData([
      findings.map(({ id, fix }) => [id, fix?.fixedAt]),
      rejected,
      progress.map(({ key, status }) => [key, status]),
      backlog,
    ]),
    sharded: new Set(fixesOf(state).flatMap(({ fix }) => fix.shard ?? [])).size > 1,
    replacements: replacementsOf(state),
    link: (path, line) => links.get(`${line} ${path}`),
  };
}

/** Whether this fix is merged into the base, and a reviewer has rejected or dismissed it after the merge. */
function isTakenBack({ id, unit, fix }: StoredFinding, state: State, base: State): boolean {
  return (
    fix !== undefined &&
    isRejectedOrDismissed(entryOf(state, unit), id) &&
    !isRejectedOrDismissed(entryOf(base, unit), id)
  );
}
