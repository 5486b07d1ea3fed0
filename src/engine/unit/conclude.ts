import type { Conclusion } from "../../api/task.js";
import { UserError } from "../../core/errors.js";
import { matcher } from "../../core/globs.js";
import { compare } from "../../core/hash.js";
import { fromRoot } from "../../core/paths.js";
import type { DueReason } from "../../core/run-result.js";
import { makePatches } from "../../diff/patch.js";
import type { Entry } from "../../state/entry.js";
import { needsOf, type Step, unitUpdate } from "../../state/world.js";
import { returned } from "../hooks/hook-runner.js";
import type { Turn } from "../run.js";
import { afterError, type Played } from "./attempt.js";

/** Lets the task end a turn with a change to its bookkeeping. That is trusted code, so no check of a fix applies. */
export async function conclude(turn: Turn, reason: DueReason, played: Played): Promise<Played> {
  const { run, unit } = turn;
  const { instance, redact } = run.services;
  const { step, result } = played;
  if (!instance.hooks.conclude || !step || !result) return played;
  const entry = run.world.units.get(unit.key) ?? {};
  const before = run.world.files.with(step.changes);
  const call = await run.hooks.call("conclude", before, { unit, result, note: entry.redo?.note || undefined });
  const changes = await call.view.changes();
  let conclusion: Conclusion;
  try {
    conclusion = returned(call) ?? {};
    const allowed = matcher(instance.bookkeeping);
    const stray =
      call.view.forbiddenChanges[0] ??
      changes.find(({ path }) => !allowed(fromRoot(instance.root, path) ?? "\0"))?.path;
    if (stray) throw new UserError(`conclude may change only what bookkeeping names, but changed ${stray}.`);
    if (changes.flatMap(({ path, content }) => [path, content ?? ""]).some((text) => redact(text) !== text)) {
      throw new UserError("conclude wrote one of this run's secrets.");
    }
  } catch (error) {
    return afterError(turn, entry, error);
  }

  let now = step.units[0]?.now ?? {};
  let again: Played["again"];
  if (step.commit?.kind === "fix") {
    // As part of the fix, a tick is taken back with it.
    const [{ id }, patches] = [step.commit, await makePatches(before, call.view.files)];
    now = {
      ...now,
      fixes: now.fixes?.map((fix) =>
        fix.id === id ? { ...fix, patches: [...fix.patches, ...patches].sort((a, b) => compare(a.path, b.path)) } : fix,
      ),
    };
  } else if (conclusion.again === "now" && changes.length > 0) [now, again] = [stillDue(entry), "now"];
  else if (conclusion.again === "last" && reason !== "redo") [now, again] = [{ ...now, redo: { note: "" } }, "last"];

  const subject = typeof conclusion.subject === "string" ? redact(conclusion.subject) : undefined;
  const own: Step["commit"] = changes.length > 0 ? { kind: "bookkeeping", unit: unit.key, subject } : undefined;
  const whole: Step = {
    changes: [...step.changes, ...changes],
    needs: {
      ...step.needs,
      ...needsOf(
        run.world.files,
        changes.map(({ path }) => path),
      ),
    },
    units: [unitUpdate(run.world, unit.key, now), ...step.units.slice(1)],
    commit: step.commit?.kind === "fix" ? { ...step.commit, subject } : own,
  };
  const ending = again === "now" ? ({ kind: "left" } as const) : played.ending;
  if (subject && !step.commit && changes.length > 0) run.services.emit({ kind: "log", message: subject });
  return { ...played, step: whole, ending, again, keptBooks: changes.length > 0 };
}

/** What the turn found is now in the bookkeeping, so nothing is recorded of it. A reviewer's note stays. */
function stillDue(entry: Entry): Entry {
  const findings = entry.findings?.filter(({ fix }) => fix);
  return {
    ...entry,
    baseline: undefined,
    evidence: undefined,
    unchecked: undefined,
    unfixed: undefined,
    failure: undefined,
    findings,
  };
}
