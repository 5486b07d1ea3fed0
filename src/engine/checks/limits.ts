import type { FilePatch } from "../../core/file-patch.js";
import { fromRoot } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { collapse, splitLines } from "../../core/text.js";
import { whyTooLarge } from "../../instance/fix-size.js";
import { instanceFor } from "../../instance/overrides.js";
import { whyNotWritable } from "../../instance/writable-paths.js";
import { placesOf, quoteOf } from "../../state/decisions.js";
import { type FreshTrace, repeats, reverses } from "../../state/edit-history.js";
import type { Turn } from "../run.js";
import { listOf } from "../schedule/queue.js";

/** A fix that has not been accepted yet. */
export type Proposal = {
  before: Snapshot;
  after: Snapshot;
  patches: FilePatch[];
  traces: FreshTrace[];
  unfit: string[];
};

const SMALL_FILE = 20;

/** The first check of a fix, which needs no hook: the reason to refuse it, if there is one. */
export async function breaksLimits(turn: Turn, proposal: Proposal): Promise<string | undefined> {
  const { redact } = turn.run.services;
  const instance = instanceFor(turn.run.services.instance, turn.unit);
  const { before, after, patches, unfit } = proposal;
  if (unfit.length > 0) return `It changed what a fix may not: ${unfit.slice(0, 5).join("; ")}.`;
  if (patches.length === 0) return "It changed nothing.";
  const paths = patches.map(({ path }) => path);
  const refusal = whyNotWritable(instance, turn.unit, paths) ?? whyTooLarge(instance, patches);
  if (refusal) return refusal;

  for (const path of paths) {
    const name = fromRoot(instance.root, path);
    const [old, now = ""] = await Promise.all([before.textIfAny(path), after.textIfAny(path)]);
    if (old === undefined && before.entry(path)) return `It changed ${name}, which is not UTF-8 text.`;
    if ([path, old ?? "", now].some((text) => redact(text) !== text))
      return `${name} would hold one of this run's secrets.`;
    const lost = shrinkage(old ?? "", now);
    if (lost > instance.maxFixShrink)
      return `It removed ${Math.round(lost * 100)}% of ${name}, and maxFixShrink is ${instance.maxFixShrink}.`;
    for (const unit of turn.run.scope.inFile(path)) {
      for (const decision of turn.run.world.units.get(unit.key)?.decisions ?? []) {
        const quote = quoteOf(decision, [old ?? ""]);
        if (!quote || placesOf(now, quote).length >= placesOf(old ?? "", quote).length) continue;
        return `It changed ${JSON.stringify(quote)} in ${name}, which a reviewer said to leave as it is.`;
      }
    }
  }
  return undoesSomething(turn, proposal);
}

function shrinkage(before: string, after: string): number {
  const lines = splitLines(before).length;
  return lines > SMALL_FILE ? Math.max(1 - splitLines(after).length / lines, 1 - after.length / before.length) : 0;
}

async function undoesSomething({ run, unit }: Turn, { traces }: Proposal): Promise<string | undefined> {
  const where = ({ path, was }: FreshTrace): string => {
    const words = collapse(was).slice(0, 60);
    return `${words ? `${JSON.stringify(words)} in ` : ""}${fromRoot(run.services.instance.root, path)}`;
  };
  const others = traces.some(({ trace }) => trace.byModel) ? await run.otherTraces() : [];
  for (const fresh of traces) {
    for (const key of run.traced.get(fresh.trace.from + fresh.trace.to) ?? []) {
      if (run.world.units.get(key)?.traces?.some((trace) => repeats(fresh, trace))) {
        return `It repeats a change to ${where(fresh)} that a person undid.`;
      }
    }
    for (const key of run.traced.get(fresh.trace.to + fresh.trace.from) ?? []) {
      // A later step of a migration may well remove what an earlier one needed for a while.
      if (listOf(unit.after).includes(key)) continue;
      const entry = run.world.units.get(key);
      const unmerged = key !== unit.key && entry?.fixes !== undefined;
      if (
        entry?.traces?.some((trace) => reverses(fresh, trace) && (unmerged || (trace.byModel && fresh.trace.byModel)))
      ) {
        return `It undoes an earlier fix, by changing ${where(fresh)} back.`;
      }
    }
    if (others.some((trace) => trace.byModel && reverses(fresh, trace))) {
      return `It undoes another task's fix, by changing ${where(fresh)} back.`;
    }
  }
  return undefined;
}
