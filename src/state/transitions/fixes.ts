import type { StoredFinding } from "../../core/stored-finding.js";
import type { Entry, FixRecord } from "../entry.js";
import { NO_ENTRY, openFindings, tidy } from "../entry.js";
import { makeEntry } from "../make-entry.js";
import type { State } from "../world.js";

// Transitions that follow a finding's fix through its life. Those in the other files build on these.

/** Removes these findings, and the record of each fix that was for no other finding. */
export function removeFindings(entry: Entry, ids: ReadonlySet<string>): Entry {
  const findings = entry.findings?.filter(({ id }) => !ids.has(id));
  return makeEntry({ ...entry, findings, fixes: fixesWithout(entry, ids) });
}

/** These findings have no fix any more. `notFixed` tells reviewers why. */
export function reopenFindings(entry: Entry, ids: ReadonlySet<string>, notFixed?: string): Entry {
  const findings = entry.findings?.map((finding) =>
    ids.has(finding.id) ? { ...finding, fix: undefined, notFixed: notFixed ?? finding.notFixed } : finding,
  );
  return makeEntry({ ...entry, findings, fixes: fixesWithout(entry, ids) });
}

function fixesWithout({ fixes }: Entry, ids: ReadonlySet<string>): FixRecord[] | undefined {
  return fixes?.map((fix) => fixWithout(fix, ids)).filter(({ findings }) => findings.length > 0);
}

function fixWithout(fix: FixRecord, ids: ReadonlySet<string>): FixRecord {
  const leaving = fix.findings.filter((id) => ids.has(id));
  if (leaving.length === 0) return fix;
  const findings = fix.findings.filter((id) => !ids.has(id));
  return { ...fix, findings, formerFindings: [...(fix.formerFindings ?? []), ...leaving] };
}

/** Forgets that these findings were ever fixed, so that a run may make the same changes again. */
export function allowFixAgain(entry: Entry, ids: ReadonlySet<string>): Entry {
  return makeEntry({
    ...entry,
    editHistory: entry.editHistory?.filter(({ findings }) => !findings.some((id) => ids.has(id))),
    undone: entry.undone?.filter((id) => !ids.has(id)),
  });
}

/** We dropped this fix ourselves, because the base came to conflict with it. What no person undid of it is made again. */
export function dropFix(entry: Entry, fix: FixRecord): Entry {
  const wanted = new Set(fix.findings.filter((id) => !entry.undone?.includes(id)));
  return makeEntry({
    ...allowFixAgain(reopenFindings(entry, new Set(fix.findings)), wanted),
    baseline: undefined,
    toFixAgain: [...new Set([...(entry.toFixAgain ?? []), ...wanted])].sort(),
  });
}

/** The entry as it will be once its fixes are merged. */
export function withoutUnmergedFixes(entry: Entry): Entry {
  return makeEntry({ ...entry, fixes: undefined, findings: openFindings(entry) });
}

/** Removes the findings whose fixes are among the base's `committed` findings: they are merged, and need no review. */
export function removeMergedFixes<S extends State>(state: S, committed: readonly StoredFinding[]): S {
  const merged = committed.filter(({ unit, id, fix }) => {
    const own = state.units.get(unit)?.findings?.find((finding) => finding.id === id)?.fix;
    return fix && own?.fixedAt === fix.fixedAt && own.fragment === fix.fragment;
  });
  if (merged.length === 0) return state;
  const units = new Map(state.units);
  for (const { unit, id } of merged) {
    const entry = tidy(removeFindings(units.get(unit) ?? NO_ENTRY, new Set([id])));
    if (entry) units.set(unit, entry);
    else units.delete(unit);
  }
  return { ...state, units };
}

/** Notes which shard made each fix that the `earlier` entry does not have. */
export function markShard(entry: Entry, earlier: Entry, shard: string): Entry {
  if (!entry.fixes) return entry;
  const isNew = (fix: FixRecord): boolean => !earlier.fixes?.some(({ id }) => id === fix.id);
  return makeEntry({ ...entry, fixes: entry.fixes.map((fix) => (isNew(fix) ? { ...fix, shard } : fix)) });
}

/**
 * A change of our own took the unit's hash `from` one value `to` another. Dismissals, and decisions with no quote, last
 * only as long as the hash, so they are moved along. Where `to` is not known, the next run fills it in.
 */
export function followOwnChange(entry: Entry, from: string | undefined, to: string | undefined): Entry {
  return makeEntry({
    ...entry,
    decisions: entry.decisions?.map((decision) =>
      !decision.quote && decision.fragment === from ? { ...decision, fragment: to } : decision,
    ),
    dismissals: entry.dismissals?.map((dismissal) =>
      dismissal.fragment === from ? { ...dismissal, fragment: to } : dismissal,
    ),
  });
}

/** Has the next run take the unit although it has not changed. A reviewer's note stays. */
export function markDue(entry: Entry): Entry {
  return makeEntry({ ...entry, dueAgain: entry.dueAgain ?? {} });
}
