import type { StoredFinding } from "../../core/stored-finding.js";
import type { Decision, Entry, PastEdit } from "../entry.js";
import { fixedFindings, openFindings } from "../entry.js";
import { makeEntry } from "../make-entry.js";
import type { Mutes } from "../mutes.js";
import { allowFixAgain, followOwnChange, markDue, removeFindings, reopenFindings } from "./fixes.js";
import { dropWaiting, withoutWaiting } from "./waiting.js";

// What a reviewer's commands, and the closing of a pull request, do to an entry.

/** `/reject`: the finding goes, and a decision keeps it from returning. */
export function rejectFinding(entry: Entry, id: string, decision: Decision): Entry {
  return addDecision(withoutFinding(entry, id), decision);
}

/** Alone, this is for a rejected finding whose fix could not be taken back, and which therefore stays listed. */
export function addDecision(entry: Entry, decision: Decision): Entry {
  return hiddenBy(withDecision(entry, decision), [decision.file]);
}

/** Alone, this is for a mute, which hides nothing in the entry that holds it. */
export function withDecision(entry: Entry, decision: Decision): Entry {
  const others = (entry.decisions ?? []).filter(({ file }) => file !== decision.file);
  return makeEntry({ ...entry, decisions: [...others, decision] });
}

/** `/mute`, for a finding whose fix it has taken back. If the mute is lifted, the fix may be made again. */
export function muteFinding(entry: Entry, id: string, tag: string): Entry {
  return hiddenBy(allowFixAgain(withoutFinding(entry, id), new Set([id])), [tag]);
}

/** Removes the findings with no fix that are muted, listed or waiting. An entry with none comes back as the same object. */
export function obeyMutes(entry: Entry, unit: { key: string; path?: string }, mutes: Mutes): Entry {
  const tags = new Set<string>();
  const isMuted = (rule: string): boolean => {
    const tag = mutes.covering(unit, rule);
    if (tag) tags.add(tag);
    return tag !== undefined;
  };
  const muted = openFindings(entry).filter(({ ruleId }) => isMuted(ruleId));
  const rest = dropWaiting(entry, isMuted);
  if (tags.size === 0) return entry;
  return hiddenBy(muted.map(({ id }) => id).reduce(withoutFinding, rest), [...tags]);
}

function hiddenBy(entry: Entry, names: readonly string[]): Entry {
  return makeEntry({ ...entry, hiddenBy: [...new Set([...(entry.hiddenBy ?? []), ...names])].sort() });
}

/** `/dismiss`: the finding is hidden while the unit keeps this hash. If it returns, its fix is not made again. */
export function dismissFinding(entry: Entry, finding: StoredFinding, hash: string | undefined): Entry {
  const rest = withoutFinding(entry, finding.id);
  const dismissal = { finding: { ...finding, fix: undefined }, fragment: hash };
  const hadFix = finding.fix !== undefined || entry.toFixAgain?.includes(finding.id);
  return makeEntry({
    ...rest,
    dismissals: [...(rest.dismissals ?? []), dismissal],
    undone: hadFix ? [...new Set([...(rest.undone ?? []), finding.id])].sort() : rest.undone,
  });
}

/** `/redo`: the next run judges the unit and fixes it again, with the reviewer's note. */
export function requestRedo(entry: Entry, id: string, note: string): Entry {
  const notes = [...new Set([entry.dueAgain?.reviewerNote, note])].filter(Boolean);
  const known = [...(entry.findings ?? []), ...(entry.dismissals ?? []).map(({ finding }) => finding)];
  return makeEntry({
    ...allowFixAgain(withoutFinding(entry, id), new Set([id])),
    dueAgain: { reviewerNote: notes.join("\n") || undefined },
    toRedo: known.some((finding) => finding.id === id) ? [...(entry.toRedo ?? []), id] : entry.toRedo,
    unfinishedFix: undefined,
    failure: undefined,
  });
}

/**
 * These past edits were made for the same words as the finding `id`, under an id that is gone. They become that
 * finding's, with the other edits of the old one, so that a redo allows them too.
 */
export function adoptEdits(entry: Entry, id: string, edits: readonly PastEdit[]): Entry {
  const present = [...(entry.findings ?? []), ...(entry.dismissals ?? []).map(({ finding }) => finding)];
  const ownerless = edits.filter(({ findings }) => !present.some((finding) => findings.includes(finding.id)));
  const oldOwners = new Set(ownerless.map(({ findings }) => findings.join()));
  const editHistory = entry.editHistory?.map((past) =>
    oldOwners.has(past.findings.join()) ? { ...past, findings: [id] } : past,
  );
  return makeEntry({ ...entry, editHistory });
}

/** A command may also be about a finding that is dismissed already, that waits, or whose fix a conflict has dropped. */
function withoutFinding(entry: Entry, id: string): Entry {
  const dismissals = entry.dismissals?.filter(({ finding }) => finding.id !== id);
  const toFixAgain = entry.toFixAgain?.filter((each) => each !== id);
  return makeEntry({ ...removeFindings(withoutWaiting(entry, id), new Set([id])), dismissals, toFixAgain });
}

/** How taking back a fix, or a part of one, changes its unit's hash. */
export type HashChange = {
  from: string | undefined;
  /** The new hash, where it can be told for sure. */
  certain: string | undefined;
  /** The new hash, or a good guess at it. */
  likely: string | undefined;
  /** False where only some of the fix was taken back, or the unit had been judged again since. */
  wholeFix: boolean;
};

/** Moves the baseline along with the file, so that the unit is not paid for again. */
export function recordTakeBack(entry: Entry, fixId: string, { from, certain, likely, wholeFix }: HashChange): Entry {
  // A wrong guess at the baseline only makes the unit due. One at a decision's hash would make the decision expire.
  const baseline = likely !== undefined && from === entry.baseline ? likely : entry.baseline;
  const fixes = entry.fixes?.map((fix) =>
    fix.id === fixId && !wholeFix && fix.after === entry.baseline ? { ...fix, after: baseline ?? fix.after } : fix,
  );
  return makeEntry({ ...followOwnChange(entry, from, certain), fixes, baseline });
}

/** These findings lost their fix only because it could not be parted from another's. The next run fixes them again. */
export function reopenToFixAgain(entry: Entry, ids: ReadonlySet<string>): Entry {
  return ids.size === 0 ? entry : markDue(allowFixAgain(reopenFindings(entry, ids), ids));
}

/** Brings back findings that a merge removed, with their fixes from the base's entry, so that they can be answered. */
export function restoreMerged(entry: Entry, onBase: Entry, findings: readonly StoredFinding[]): Entry {
  const ids = new Set(findings.map(({ id }) => id));
  const fixes = (onBase.fixes ?? []).map((fix) => ({ ...fix, findings: fix.findings.filter((id) => ids.has(id)) }));
  return makeEntry({
    ...entry,
    findings: [...(entry.findings ?? []), ...findings],
    fixes: [...fixes, ...(entry.fixes ?? [])],
  });
}

export type Closing = {
  pullRequest: number;
  /** The base has the fixed text: people sometimes take a fix by hand or by cherry-pick, and then close. */
  baseHasFix: boolean;
  /** A person edited the unit's file on the branch, or had a merged fix taken back. So its hash on the base is not known. */
  editedOnBranch: boolean;
  /** The hash of the unit's file in the pull request's last commit, which no run may have judged. */
  lastHash?: string;
};

/**
 * The pull request was closed unmerged, which dismisses the findings that only it had, and drops their fixes. What the
 * entry `onBase` has stays, including a fix that was pushed after the closing.
 */
export function dismissOnClosing(entry: Entry, onBase: Entry, closing: Closing): Entry {
  if (!entry.findings && !closing.editedOnBranch) return entry;
  const baseFindings = new Map(onBase.findings?.map((finding) => [finding.id, finding]));
  const droppedFixes = fixedFindings(entry).filter(({ id }) => !baseFindings.get(id)?.fix);
  const findings = (entry.findings ?? []).map((finding) => ({ ...finding, fix: baseFindings.get(finding.id)?.fix }));

  const hashWithoutOurFixes = onBase.fixes ? onBase.baseline : hashBeforeFixes(entry);
  const baseline = closing.baseHasFix ? entry.baseline : hashWithoutOurFixes;
  const hash = closing.editedOnBranch && !closing.baseHasFix ? undefined : baseline;
  let followed = followOwnChange(entry, entry.baseline, hash);
  if (closing.lastHash !== undefined && closing.lastHash !== hash) {
    // What was said of a text that had changed since its judging still held too.
    followed = followOwnChange(followed, closing.lastHash, undefined);
  }
  const dismissals = findings
    .filter(({ id }) => !baseFindings.has(id))
    .map((finding) => ({ finding, fragment: hash, closed: closing.pullRequest }));
  return makeEntry({
    ...followed,
    baseline,
    findings: findings.filter(({ id }) => baseFindings.has(id)),
    dismissals: [...(followed.dismissals ?? []), ...dismissals],
    undone: [
      ...new Set([...(entry.undone ?? []), ...(entry.toFixAgain ?? []), ...droppedFixes.map(({ id }) => id)]),
    ].sort(),
    toFixAgain: undefined,
    fixes: onBase.fixes,
    unfinishedFix: undefined,
  });
}

/** Walks back through the fixes. Undefined if something else changed the unit between two of them. */
function hashBeforeFixes({ baseline, fixes = [] }: Entry): string | undefined {
  let hash = baseline ?? fixes.at(-1)?.after;
  for (const fix of fixes.toReversed()) hash = hash === fix.after ? fix.before : undefined;
  return hash;
}
