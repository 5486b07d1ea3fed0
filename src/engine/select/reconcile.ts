import type { ProgressItem } from "../../api/task.js";
import { describeProblems, UserError } from "../../core/errors.js";
import { hashData } from "../../core/hash.js";
import { redactData } from "../../core/redact.js";
import type { SortedMap } from "../../core/sorted-map.js";
import { decisionCovers, decisionHolds } from "../../state/decisions.js";
import type { Entry } from "../../state/entry.js";
import { MUTES_KEY, openFindings, tidy } from "../../state/entry.js";
import { findUndoneFixes } from "../../state/fix-in-files.js";
import { progressSchema } from "../../state/format/schemas.js";
import type { Step, UnitUpdate } from "../../state/step.js";
import { makeStep, unitUpdate } from "../../state/step.js";
import {
  adoptBaseline,
  correctFutureTimes,
  fillInHash,
  forgetDeletedDecisions,
  hideFinding,
  recordGone,
  recordRename,
  recordTextMoved,
  recordUndone,
} from "../../state/transitions/reconcile.js";
import { obeyMutes } from "../../state/transitions/review.js";
import type { State } from "../../state/world.js";
import { entryOf } from "../../state/world.js";
import { valueForTask } from "../hooks/hook-call.js";
import type { RunContext } from "../run-context.js";
import { findRenames } from "./renames.js";
import type { Shard } from "./unit-filter.js";
import { isInShard } from "./unit-filter.js";

/**
 * The steps that bring the state in line with what people did since the last run: undid a fix, wrote or deleted a
 * decision, renamed or removed a file, ran with a wrong clock. It asks no model, and changes nothing itself.
 */
export async function reconcile(run: RunContext, hashes: SortedMap<string>, shard?: Shard): Promise<Step[]> {
  const { world } = run;
  const { traits } = run.services.instance;
  const updated = new Map<string, Entry>();
  const gone = new Map<string, Entry>();
  const changed = new Map<string, Entry>();
  // The units of one run share its record, so its date need not be read for each of them.
  const timelyJudgings = new Set<Entry["judged"]>();
  for (const [key, stored] of world.units) {
    if (key === MUTES_KEY) continue;
    const hash = hashes.get(key);
    const unmuted =
      stored.findings || stored.waiting ? obeyMutes(stored, run.scope.find(key) ?? { key }, run.mutes) : stored;
    const isKnownTimely = !stored.failure && timelyJudgings.has(stored.judged);
    const timely = isKnownTimely ? unmuted : correctFutureTimes(unmuted, run.dueRules.now);
    if (!isKnownTimely && timely === unmuted) timelyJudgings.add(stored.judged);
    // Nearly every entry is of this kind, and there may be a hundred thousand.
    if (hash !== undefined && timely === stored && hasNothingToReconcile(stored)) continue;
    const entry = recordUndone(timely, await findUndoneFixes(timely, world.files));
    if (hash === undefined) gone.set(key, entry);
    else if (hash !== entry.baseline && (entry.decisions || entry.dismissals)) changed.set(key, entry);
    updated.set(key, hash === undefined ? recordGone(entry) : await obeyDecisions(run, key, entry, hash));
  }

  // Forgetting build output that is only missing would close its findings, and the next build would be paid for again.
  for (const key of await run.services.workspace.notBuiltAmong(world.files, [...gone.keys()])) {
    gone.delete(key);
    updated.delete(key);
  }

  const steps: Step[] = [];
  for (const { from, to, moved } of await findRenames(run, { gone, changed }, hashes)) {
    const remaining = changed.has(from) ? updated.get(from) : undefined;
    updated.delete(from);
    if (!isInShard(run.scope.shardKeyOf(to.key), shard, traits)) continue;
    const { old, renamed } = recordRename(moved, to);
    const left = remaining ? recordTextMoved(remaining, moved) : old;
    steps.push(makeStep({ units: [unitUpdate(world, from, left), unitUpdate(world, to.key, renamed)] }));
  }
  for (const [key, entry] of updated) {
    const hasChanged = hashData(tidy(entry)) !== hashData(world.units.get(key));
    if (hasChanged && isInShard(run.scope.shardKeyOf(key), shard, traits))
      steps.push(makeStep({ units: [unitUpdate(world, key, entry)] }));
  }
  const progress = await changedProgress(run);
  // The list of items belongs to no unit, so it goes to the shard that has the empty key.
  if (progress && isInShard("", shard, traits)) steps.push(makeStep({ progress }));
  return steps;
}

/** Such a step follows the merge of a fix whose unit is gone, and a merge alone is no reason to write the state. */
export function onlyForgetsEditHistory(state: State, { units }: Step): boolean {
  const isOtherwiseSame = ({ key, now }: UnitUpdate): boolean =>
    hashData({ ...tidy(entryOf(state, key)), editHistory: undefined }) === hashData(now ?? {});
  return units.length > 0 && units.every(isOtherwiseSame);
}

function hasNothingToReconcile({ judged, fixes, decisions, dismissals, hiddenBy }: Entry): boolean {
  return judged !== undefined && !fixes && !decisions && !dismissals && !hiddenBy;
}

/** Decisions that a person wrote or deleted by hand take effect without another judging. */
async function obeyDecisions(run: RunContext, key: string, stored: Entry, hash: string): Promise<Entry> {
  const { version, now } = run.dueRules;
  const complete = adoptBaseline(fillInHash(stored, hash), { version, at: now.toISOString() });
  let entry = forgetDeletedDecisions(complete, run.mutes.tags);
  const open = openFindings(entry);
  const { decisions = [], hiddenBy = [] } = entry;
  // An idle run reads no unit, unless it needs the text to tell whether a new decision's quote overlaps a finding's.
  const needsText = open.length > 0 && decisions.some(({ file, quote }) => quote && !hiddenBy.includes(file));
  const text = needsText ? await run.scope.fileTextOf(run.scope.find(key) ?? { key }, run.world.files) : undefined;
  for (const finding of open) {
    const texts = [text ?? "", finding.quote ?? ""];
    const decision = decisions.find(
      (each) => decisionHolds(each, { hash, texts }) && decisionCovers(each, finding, texts),
    );
    if (decision) entry = hideFinding(entry, finding.id, decision);
  }
  return entry;
}

/** The items that the task's `progress` lists now, if they differ from those in the state. */
async function changedProgress({ hooks, world, services }: RunContext): Promise<ProgressItem[] | undefined> {
  const call = await hooks.callIfDefined("progress", world.files);
  const parsed = progressSchema.safeParse(call ? valueForTask(call) : []);
  if (!parsed.success) {
    const problems = describeProblems(parsed.error);
    throw new UserError(`progress must return items as { key, title, done, after? }: ${problems}.`);
  }
  const stored = hashData(world.memory.progress ?? []);
  if (hashData(parsed.data) === stored) return undefined;
  await services.secrets.loadRules();
  const progress = redactData(parsed.data, services.redact);
  return hashData(progress) === stored ? undefined : progress;
}
