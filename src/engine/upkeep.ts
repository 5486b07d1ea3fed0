import type { Decision, Entry } from "../core/entry.js";
import { hashData } from "../core/hash.js";
import { findQuote } from "../core/quotes.js";
import type { Snapshot } from "../core/snapshot.js";
import type { Unit } from "../core/task.js";
import { type Step, tidy, update, type World } from "../core/world.js";
import { covers, holds } from "../state/decisions.js";
import { reopen, withoutFindings } from "../state/fixes.js";
import { ownersOf } from "../state/patch.js";
import { revert } from "../state/revert.js";
import type { Scope } from "./scope.js";
import type { Today } from "./select.js";

export const UNDONE = "Its fix was undone or dismissed. Ask for a redo to have it fixed again.";

/** The steps that bring the state in line with what people did since the last run. None needs a hook or a model. */
export async function upkeep(
  world: World,
  scope: Scope,
  hashes: ReadonlyMap<string, string>,
  today: Today,
): Promise<Step[]> {
  const changed = new Map<string, Entry>();
  const gone: [string, Entry][] = [];
  for (const [key, entry] of world.units) {
    const hash = hashes.get(key);
    // Nearly every entry is just a baseline, and there may be a hundred thousand.
    if (hash !== undefined && entry.judged && !entry.fixes && !entry.decisions && !entry.dismissals && !entry.hiddenBy)
      continue;
    const noted = entry.fixes ? await reopenUndone(entry, world.files) : entry;
    if (hash === undefined) gone.push([key, noted]);
    changed.set(key, hash === undefined ? whatOutlives(noted) : inScope(noted, hash, today));
  }
  const steps: Step[] = [];
  const step = (...keys: string[]): void => {
    steps.push({ changes: [], needs: {}, units: keys.map((key) => update(world, key, changed.get(key) ?? null)) });
    for (const key of keys) changed.delete(key);
  };
  const rejected = gone.filter(([, entry]) => entry.decisions || entry.dismissals);
  const fresh = rejected.length > 0 ? scope.units.filter(({ key }) => !world.units.has(key)) : [];
  for (const [key, entry] of rejected) {
    const renamed = await renamedTo(key, entry, fresh, scope, hashes, world.files);
    if (!renamed) continue;
    fresh.splice(fresh.indexOf(renamed), 1);
    const decisions = entry.decisions?.map((decision) => ({ ...decision, unit: renamed.key }));
    changed.set(renamed.key, { decisions, dismissals: entry.dismissals });
    changed.set(key, { ...changed.get(key), decisions: undefined });
    step(key, renamed.key);
  }
  for (const [key, entry] of [...changed]) if (hashData(tidy(entry)) !== hashData(world.units.get(key))) step(key);
  return steps;
}

/** Decisions wait for the unit to come back, and an unmerged fix still needs its review. */
function whatOutlives(entry: Entry): Entry {
  const findings = entry.findings?.filter(({ fix }) => fix);
  return { decisions: entry.decisions, findings, fixes: entry.fixes, traces: entry.fixes ? entry.traces : undefined };
}

function inScope(entry: Entry, hash: string, today: Today): Entry {
  const decisions = entry.decisions?.map((decision) => ({
    ...decision,
    fragment: decision.fragment ?? pinned(decision, hash),
  }));
  const dismissals = entry.dismissals?.map((dismissal) => ({ ...dismissal, fragment: dismissal.fragment ?? hash }));
  // State with no ledger counts as judged under today's task.
  const judged = entry.judged ?? (entry.baseline ? { task: today.version, on: today.now.toISOString() } : undefined);
  let next: Entry = { ...entry, decisions, dismissals, judged };

  if (entry.hiddenBy?.some((file) => !decisions?.some((decision) => decision.file === file))) {
    next = { ...next, hiddenBy: undefined, traces: undefined, undone: undefined, redo: entry.redo ?? { note: "" } };
  }
  // A decision written by hand takes effect without another judging.
  for (const finding of entry.findings?.filter(({ fix }) => !fix) ?? []) {
    const texts = [finding.quote ?? ""];
    const decision = decisions?.find((each) => holds(each, { hash, texts }) && covers(each, finding, texts));
    if (!decision) continue;
    const hiddenBy = [...new Set([...(next.hiddenBy ?? []), decision.file])].sort();
    next = { ...withoutFindings(next, new Set([finding.id])), hiddenBy };
  }
  return next;
}

/** A hand-written decision with a quote rests on that, so the person's file is not rewritten for its sake. */
function pinned(decision: Decision, hash: string): string | undefined {
  return decision.quote && !decision.finding ? undefined : hash;
}

async function reopenUndone(entry: Entry, files: Snapshot): Promise<Entry> {
  const undone = new Set<string>();
  for (const fix of entry.fixes ?? []) {
    if (fix.patches.every(({ path, blob }) => files.blob(path) === (blob ?? null))) continue;
    const owners = ownersOf(fix.patches);
    for (const id of fix.findings) {
      const result = await revert(files, fix.patches, { only: owners?.has(id) ? id : undefined });
      if (result.clashes.length === 0 && result.files.differences(files).length === 0) undone.add(id);
    }
  }
  if (undone.size === 0) return entry;
  const next = reopen(entry, undone);
  return {
    ...next,
    findings: next.findings?.map((finding) => (undone.has(finding.id) ? { ...finding, notFixed: UNDONE } : finding)),
    undone: [...new Set([...(entry.undone ?? []), ...undone])].sort(),
  };
}

/** The one new unit that has a vanished unit's hash or, if it was edited too, the text that was rejected in it. */
async function renamedTo(
  key: string,
  entry: Entry,
  fresh: readonly Unit[],
  scope: Scope,
  hashes: ReadonlyMap<string, string>,
  files: Snapshot,
): Promise<Unit | undefined> {
  const decisions = entry.decisions ?? [];
  const known = new Set([entry.baseline, ...decisions.map(({ fragment }) => fragment)]);
  let candidates = fresh.filter((unit) => known.has(hashes.get(unit.key)));
  const quotes = decisions.flatMap(({ quote }) => quote ?? []);
  if (candidates.length === 0 && quotes.length > 0) {
    let most = 1;
    for (const unit of fresh) {
      const text = (await files.textIfAny(scope.fileOf(unit) ?? "")) ?? "";
      const count = quotes.filter((quote) => findQuote(text, quote).length > 0).length;
      if (count >= most) [candidates, most] = [count > most ? [unit] : [...candidates, unit], count];
    }
  }
  const name = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  if (candidates.length > 1) candidates = candidates.filter((unit) => name(unit.key) === name(key));
  return candidates.length === 1 ? candidates[0] : undefined;
}
