import { hashData } from "../../core/hash.js";
import type { Snapshot } from "../../core/snapshot.js";
import { ownersOf } from "../../diff/claims.js";
import { takeBackPatches } from "../../diff/take-back.js";
import { covers, decisionHolds } from "../../state/decisions.js";
import type { Entry } from "../../state/entry.js";
import { forgetChanges, reopen, withoutFindings } from "../../state/transitions/fixes.js";
import { type Step, tidy, unitUpdate, type World } from "../../state/world.js";
import { findRenames } from "./renames.js";
import type { Scope } from "./units.js";
import type { Today } from "./why-due.js";

export const UNDONE = "Its fix was undone or dismissed. Ask for a redo to have it fixed again.";

/** The steps that bring the state in line with what people did since the last run. None needs a hook or a model. */
export async function upkeep(
  world: World,
  scope: Scope,
  hashes: ReadonlyMap<string, string>,
  today: Today,
): Promise<Step[]> {
  const changed = new Map<string, Entry>();
  const gone = new Map<string, Entry>();
  for (const [key, entry] of world.units) {
    const hash = hashes.get(key);
    // Nearly every entry is just a baseline, and there may be a hundred thousand.
    if (hash !== undefined && entry.judged && !entry.fixes && !entry.decisions && !entry.dismissals && !entry.hiddenBy)
      continue;
    const noted = entry.fixes ? await reopenUndone(entry, world.files) : entry;
    if (hash === undefined) {
      gone.set(key, noted);
      changed.set(key, whatOutlives(noted));
    } else {
      const text = (): Promise<string | undefined> =>
        world.files.textIfAny(scope.fileOf(scope.find(key) ?? { key }) ?? "");
      changed.set(key, await obeyDecisions(afterDeletions(pinned(noted, hash, today)), hash, text));
    }
  }
  const steps: Step[] = [];
  for (const { from, to, entry } of await findRenames(gone, world, scope, hashes)) {
    const units = [
      unitUpdate(world, from, { ...changed.get(from), decisions: undefined }),
      unitUpdate(world, to, entry),
    ];
    steps.push({ changes: [], needs: {}, units });
    changed.delete(from);
  }
  for (const [key, entry] of changed) {
    if (hashData(tidy(entry)) !== hashData(world.units.get(key)))
      steps.push({ changes: [], needs: {}, units: [unitUpdate(world, key, entry)] });
  }
  return steps;
}

/** Decisions wait for the unit to come back, and an unmerged fix still needs its review. */
function whatOutlives(entry: Entry): Entry {
  const findings = entry.findings?.filter(({ fix }) => fix);
  return { decisions: entry.decisions, findings, fixes: entry.fixes, traces: entry.fixes ? entry.traces : undefined };
}

/** Gives today's hash to all that lacks one. */
function pinned(entry: Entry, hash: string, today: Today): Entry {
  // A hand-written decision with a quote rests on that, so the person's file is not rewritten for its sake.
  const decisions = entry.decisions?.map((decision) =>
    decision.quote && !decision.finding ? decision : { ...decision, fragment: decision.fragment ?? hash },
  );
  const dismissals = entry.dismissals?.map((dismissal) => ({ ...dismissal, fragment: dismissal.fragment ?? hash }));
  // State with no ledger counts as judged under today's task.
  const judged = entry.judged ?? (entry.baseline ? { task: today.version, on: today.now.toISOString() } : undefined);
  return { ...entry, decisions, dismissals, judged };
}

/** Deleting a decision makes its unit due, and lets the fix that was taken back for it be made again. */
function afterDeletions(entry: Entry): Entry {
  const deleted = entry.hiddenBy?.filter((file) => !entry.decisions?.some((decision) => decision.file === file)) ?? [];
  if (deleted.length === 0) return entry;
  // The files that `reject` writes are named after their findings.
  const ids = new Set(deleted.map((file) => file.replace(/\W.*/, "")));
  const hiddenBy = entry.hiddenBy?.filter((file) => !deleted.includes(file));
  return { ...forgetChanges(entry, ids), hiddenBy, redo: entry.redo ?? { note: "" } };
}

/** A decision written by hand takes effect without another judging. */
async function obeyDecisions(entry: Entry, hash: string, readText: () => Promise<string | undefined>): Promise<Entry> {
  const open = entry.findings?.filter(({ fix }) => !fix) ?? [];
  const { decisions = [], hiddenBy = [] } = entry;
  // An idle run reads no unit, unless it takes the text to tell whether a new decision's quote overlaps a finding's.
  const needsText = open.length > 0 && decisions.some(({ file, quote }) => quote && !hiddenBy.includes(file));
  const text = needsText ? await readText() : undefined;
  let next = entry;
  for (const finding of open) {
    const texts = [text ?? "", finding.quote ?? ""];
    const decision = decisions.find((each) => decisionHolds(each, { hash, texts }) && covers(each, finding, texts));
    if (!decision) continue;
    const files = [...new Set([...(next.hiddenBy ?? []), decision.file])].sort();
    next = { ...withoutFindings(next, new Set([finding.id])), hiddenBy: files };
  }
  return next;
}

async function reopenUndone(entry: Entry, files: Snapshot): Promise<Entry> {
  const undone = new Set<string>();
  for (const fix of entry.fixes ?? []) {
    if (fix.patches.every(({ path, blob }) => files.blob(path) === (blob ?? null))) continue;
    const owners = ownersOf(fix.patches);
    for (const id of fix.findings) {
      const result = await takeBackPatches(files, fix.patches, { only: owners?.has(id) ? [id] : undefined });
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
