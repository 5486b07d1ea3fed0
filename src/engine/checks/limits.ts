import type { Unit } from "../../api/task.js";
import { literalGlob } from "../../core/literal-glob.js";
import { fromRoot, matcher } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { collapse, splitLines } from "../../core/text.js";
import type { Instance } from "../../instance/instance.js";
import { instanceFor } from "../../instance/overrides.js";
import { placesOf, quoteOf } from "../../state/decisions.js";
import { type FreshTrace, repeats, reverses } from "../../state/edit-history.js";
import type { FilePatch, Hunk } from "../../state/entry.js";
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

export type Size = { files: number; lines: number };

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

export function sizeOf(patches: readonly FilePatch[]): Size {
  const hunks = patches.flatMap((patch) => patch.hunks);
  return {
    files: patches.length,
    lines: hunks.reduce((sum, { before, after }) => sum + before.length + after.length, 0),
  };
}

export function whyTooLarge(
  { maxFixFiles, maxFixLines, addOnly }: Instance,
  patches: readonly FilePatch[],
): string | undefined {
  const { files, lines } = sizeOf(patches);
  if (files > maxFixFiles) return `It changed ${files} files, and maxFixFiles is ${maxFixFiles}.`;
  if (lines > maxFixLines) return `It added and removed ${lines} lines, and maxFixLines is ${maxFixLines}.`;
  const removes = addOnly && patches.some(({ kind, hunks }) => kind === "removed" || !hunks.every(onlyAdds));
  return removes ? "It changed or removed a line, but this task may only add lines and files." : undefined;
}

/** Adding below a last line that has no line end has to give it one. */
function onlyAdds({ before: [line, ...more], after: [first] }: Hunk): boolean {
  return line === undefined || (more.length === 0 && first?.replace(/\r?\n$/, "") === line);
}

/** Undefined if a fix for this unit may change all of these paths, which are from the top of the repository. */
export function whyNotWritable(instance: Instance, unit: Unit, paths: readonly string[]): string | undefined {
  const guarded = paths.find((path) => isProtected(instance, path));
  if (guarded) return `It changed ${guarded}, which is protected.`;
  const names = paths.map((path) => fromRoot(instance.root, path));
  const beyond = paths.find((_path, index) => names[index] === undefined);
  if (beyond) return `It changed ${beyond}, which is outside the target's root.`;
  const books = matcher(instance.bookkeeping);
  const kept = names.find((name = "") => books(name));
  if (kept) return `It changed ${kept}, which only the task itself may.`;
  const own = unit.path && literalGlob(unit.path);
  for (const writes of [instance.writes, unit.overrides?.writes ?? ["**"]]) {
    const writable = matcher(
      writes.flatMap((glob) => (!glob.includes("$UNIT") ? glob : own ? glob.replaceAll("$UNIT", () => own) : [])),
    );
    const outside = names.find((name = "") => !writable(name));
    if (outside) return `It changed ${outside}, which is outside writes (${writes.join(", ")}).`;
  }
  return undefined;
}

/** What would let a fix run code with the next run's secrets. */
function isProtected({ configDirectory = "ai-tasks" }: Instance, path: string): boolean {
  const config = configDirectory === "" ? ["tasks", "targets"] : [configDirectory];
  const folders = [
    ...config,
    "ai-tasks",
    ...[".github", ".gitea", ".forgejo"].flatMap((forge) => [`${forge}/workflows`, `${forge}/actions`]),
  ];
  return folders.some((folder) => `${path.toLowerCase()}/`.startsWith(`${folder.toLowerCase()}/`));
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
