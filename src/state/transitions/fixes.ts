import type { OpenFinding } from "../../core/open-finding.js";
import type { Entry, FixRecord } from "../entry.js";
import { type State, tidy } from "../world.js";

/** An entry without these findings, and without the patches of fixes that have no other. */
export function withoutFindings(entry: Entry, ids: ReadonlySet<string>): Entry {
  return { ...withoutFixesOf(entry, ids), findings: entry.findings?.filter(({ id }) => !ids.has(id)) };
}

/** An entry in which these findings are open again. */
export function reopen(entry: Entry, ids: ReadonlySet<string>): Entry {
  const findings = entry.findings?.map((finding) => (ids.has(finding.id) ? { ...finding, fix: undefined } : finding));
  return { ...withoutFixesOf(entry, ids), findings };
}

function withoutFixesOf(entry: Entry, ids: ReadonlySet<string>): Entry {
  const fixes = entry.fixes?.map((fix) => ({ ...fix, findings: fix.findings.filter((id) => !ids.has(id)) }));
  return { ...entry, fixes: fixes?.filter(({ findings }) => findings.length > 0) };
}

/** An entry in which the changes made for these findings may be made again. */
export function forgetChanges(entry: Entry, ids: ReadonlySet<string>): Entry {
  return {
    ...entry,
    traces: entry.traces?.filter(({ findings }) => !findings.some((id) => ids.has(id))),
    undone: entry.undone?.filter((id) => !ids.has(id)),
  };
}

/** An entry after its fix was dropped by us, not by a person: the findings are open, and the unit is due. */
export function dropFix(entry: Entry, fix: FixRecord): Entry {
  const ids = new Set(fix.findings);
  return { ...forgetChanges(reopen(entry, ids), ids), baseline: undefined };
}

/** Every unmerged fix with its unit, oldest first. */
export function fixesOf(state: State): { key: string; fix: FixRecord }[] {
  const fixes: { key: string; fix: FixRecord }[] = [];
  for (const [key, entry] of state.units) for (const fix of entry.fixes ?? []) fixes.push({ key, fix });
  return fixes.sort((a, b) => a.fix.order - b.fix.order);
}

/** Removes the findings whose fixes are in the base's committed state, since those need no more review. */
export function retire<S extends State>(state: S, committed: readonly OpenFinding[]): S {
  const merged = committed.filter(({ unit, id, fix }) => {
    const own = state.units.get(unit)?.findings?.find((finding) => finding.id === id)?.fix;
    return fix && own?.fixedAt === fix.fixedAt && own.fragment === fix.fragment;
  });
  if (merged.length === 0) return state;
  const units = new Map(state.units);
  for (const { unit, id } of merged) {
    const entry = tidy(withoutFindings(units.get(unit) ?? {}, new Set([id])));
    if (entry) units.set(unit, entry);
    else units.delete(unit);
  }
  return { ...state, units };
}
