import { hashData } from "../../core/hash.js";
import type { OpenFinding } from "../../core/open-finding.js";
import { fromTop } from "../../core/paths.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import type { Page } from "../../report/pull-request-body.js";
import type { Entry } from "../../state/entry.js";
import { fixesOf } from "../../state/transitions/fixes.js";
import { progressOf } from "../../state/work-list-progress.js";
import { findingsOf, type State } from "../../state/world.js";
import type { BranchNames } from "../branch/branch-names.js";
import type { ForgeContext } from "../forge-context.js";
import { replacementsOf } from "./changed-words.js";

/** The findings of a state that another does not show, or shows with no fix or another fix. */
export function newSince(state: State, earlier: State): OpenFinding[] {
  const keyOf = ({ id, fix }: OpenFinding): string => `${id} ${fix?.fixedAt ?? ""}`;
  const known = new Set(findingsOf(earlier).map(keyOf));
  return findingsOf(state).filter((finding) => !known.has(keyOf(finding)));
}

/** What the pull request's body is made from. */
export async function pageFor(
  { forge }: ForgeContext,
  names: BranchNames,
  settings: StoredSettings,
  state: State,
  base: State,
): Promise<Page> {
  const findings = newSince(state, base);
  const decisions = (of: State): string[] =>
    [...of.units.values()].flatMap((entry) => entry.decisions?.map(({ file }) => file) ?? []);
  const merged = new Set(decisions(base));
  const rejected = decisions(state).filter((file) => !merged.has(file)).length;
  const progress = progressOf(state);
  const links = new Map<string, string>();
  for (const { path, line } of findings) {
    if (path === undefined) continue;
    for (const at of [undefined, line])
      links.set(`${at} ${path}`, await forge.fileUrl(names.branch, fromTop(names.root, path), at));
  }
  return {
    settings,
    findings,
    rejected,
    progress,
    takenBack: findingsOf(base).filter((finding) => isTakenBack(finding, state, base)).length,
    older: findingsOf(state).length - findings.length,
    reportUrl: await forge.fileUrl(names.branch, `${names.directory}/report.md`),
    // Rewording and moved lines leave this as it is, and so leave the body alone.
    stamp: hashData([
      findings.map(({ id, fix }) => [id, fix?.fixedAt]),
      rejected,
      progress.map(({ key, status }) => [key, status]),
    ]),
    sharded: new Set(fixesOf(state).flatMap(({ fix }) => fix.shard ?? [])).size > 1,
    replacements: replacementsOf(state),
    link: (path, line) => links.get(`${line} ${path}`) ?? "",
  };
}

/** Whether a reviewer has answered a merged fix since, on the pull request that brought it. */
function isTakenBack({ id, unit, fix }: OpenFinding, state: State, base: State): boolean {
  const isAnswered = ({ decisions, dismissals }: Entry = {}): boolean =>
    Boolean(decisions?.some(({ finding }) => finding === id) || dismissals?.some(({ finding }) => finding.id === id));
  return fix !== undefined && isAnswered(state.units.get(unit)) && !isAnswered(base.units.get(unit));
}
