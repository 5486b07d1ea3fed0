import type { ProgressItem } from "../api/task.js";
import { compare } from "../core/hash.js";
import type { Snapshot } from "../core/snapshot.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { StoredSettings } from "../core/stored-settings.js";
import type { Decision, Dismissal, Entry, FixRecord } from "./entry.js";
import { NO_ENTRY } from "./entry.js";

/** A pull request that was closed unmerged. It may be reopened and closed again with more commits, hence the `head`. */
export type ClosedPullRequest = { number: number; head: string };

/** A result of the hooks' `remember`. `of` is a hash of the task and of all the files that it was worked out of. */
export type RememberedTexts = { of: string; at: string; texts: Record<string, string> };

/** What an instance remembers apart from its units. */
export type Memory = {
  /** The key of the last unit attempted. The next run starts after it. */
  cursor?: string;
  /** How many due units were not judged because the pull request is full, by the shard that left them, as "1/1". */
  unitsWaiting?: Record<string, number>;
  /** The base commit that the report branch last took in. */
  base?: string;
  /** The number of the last pull request that had ended when this state was pushed. What it left behind is in here. */
  accounted?: number;
  /** Closed pull requests whose decisions and findings the journal has taken in. Once pushed, `accounted` says so. */
  carriedOver?: ClosedPullRequest[];
  /** Our reply to each comment whose commands were carried out, by the comment's id. */
  handled?: Record<string, string>;
  /** Ids of the findings that the pull request was opened with. Its comments name those that came later. */
  announced?: string[];
  /** The items of a finite task, as its `progress` last listed them. */
  progress?: ProgressItem[];
  /** By the names that the hooks gave. */
  remembered?: Record<string, RememberedTexts>;
  /** What `respond` needs to know of the task, since it loads none. */
  settings?: StoredSettings;
};

/** All that one instance remembers. `format/` turns it into the files in `.ai-tasks/`, and back. */
export type State = { units: ReadonlyMap<string, Entry>; memory: Memory };

/** The repository's files together with one instance's state. */
export type World = State & { files: Snapshot };

export function entryOf(state: State, key: string): Entry {
  return state.units.get(key) ?? NO_ENTRY;
}

/** Every finding of a state, fixed or not, sorted by fingerprint. */
export function findingsOf(state: State): StoredFinding[] {
  const findings: StoredFinding[] = [];
  for (const entry of state.units.values()) if (entry.findings) findings.push(...entry.findings);
  return findings.sort((a, b) => compare(a.fingerprint, b.fingerprint));
}

export function decisionsOf(state: State): Decision[] {
  const decisions: Decision[] = [];
  for (const entry of state.units.values()) if (entry.decisions) decisions.push(...entry.decisions);
  return decisions;
}

export function dismissalsOf(state: State): Dismissal[] {
  const dismissals: Dismissal[] = [];
  for (const entry of state.units.values()) if (entry.dismissals) dismissals.push(...entry.dismissals);
  return dismissals;
}

/** Every unmerged fix with its unit's key, oldest first. */
export function fixesOf(state: State): { key: string; fix: FixRecord }[] {
  const fixes: { key: string; fix: FixRecord }[] = [];
  state.units.forEach((entry, key) => {
    if (entry.fixes) for (const fix of entry.fixes) fixes.push({ key, fix });
  });
  return fixes.sort((a, b) => a.fix.order - b.fix.order);
}

export function isCarriedOver({ carriedOver = [] }: Memory, { number, head }: ClosedPullRequest): boolean {
  return carriedOver.some((each) => each.number === number && each.head === head);
}

/** The findings of a state that another does not show, or shows with no fix or another fix. */
export function newSince(state: State, earlier: State): StoredFinding[] {
  const known = new Map(findingsOf(earlier).map((finding) => [finding.id, finding]));
  return findingsOf(state).filter((finding) => !isSameListing(finding, known.get(finding.id)));
}

/** Whether a finding has the same fix as it had `earlier`, or none as it had none. */
export function isSameListing({ fix }: StoredFinding, earlier: StoredFinding | undefined): boolean {
  return earlier !== undefined && fix?.fixedAt === earlier.fix?.fixedAt;
}

/** The commit of the oldest judging that the state remembers. */
export function earliestCommit({ units }: State): string | undefined {
  let earliest: { at: string; commit?: string } | undefined;
  for (const { judged } of units.values()) {
    if (judged?.commit && (!earliest || judged.at < earliest.at)) earliest = judged;
  }
  return earliest?.commit;
}

/** A decision that has followed a rename keeps its file's name, and a new unit of the old name can give the same id. */
export function unusedDecisionFile(state: State, id: string): string {
  const taken = new Set(decisionsOf(state).map(({ file }) => file));
  const stem = id.replace(/\W/g, "");
  let file = `${stem}.yml`;
  for (let count = 2; taken.has(file); count++) file = `${stem}-${count}.yml`;
  return file;
}
