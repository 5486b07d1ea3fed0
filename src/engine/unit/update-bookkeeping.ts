import type { Conclusion } from "../../api/task.js";
import { UserError } from "../../core/errors.js";
import type { UnitEnding } from "../../core/run-result.js";
import type { Change, Snapshot } from "../../core/snapshot.js";
import { maskPatches } from "../../diff/mask-patches.js";
import { makePatches } from "../../diff/patch.js";
import { isBookkeeping } from "../../instance/writable-paths.js";
import { NO_ENTRY } from "../../state/entry.js";
import { maskChanges } from "../../state/mask-changes.js";
import type { Step } from "../../state/step.js";
import { needsOf, unitUpdate } from "../../state/step.js";
import { addBookkeepingToFix, forgetJudging } from "../../state/transitions/attempt.js";
import { markDue } from "../../state/transitions/fixes.js";
import { entryOf } from "../../state/world.js";
import type { HookCall } from "../hooks/hook-call.js";
import { valueOfCall } from "../hooks/hook-call.js";
import type { Services } from "../services.js";
import type { Attempt } from "./attempt-context.js";
import type { AttemptResult } from "./attempt-result.js";
import { resultOfError } from "./attempt-result.js";

/**
 * Calls the `conclude` hook, by which a task ends an attempt with a change to its bookkeeping, as a work list ticks an item. The change joins the
 * attempt's step. It comes from trusted code, so the checks of a fix do not apply.
 */
export async function updateBookkeeping(attempt: Attempt, result: AttemptResult): Promise<AttemptResult> {
  const { run, unit } = attempt;
  const { redact, emit } = run.services;
  const { step, forConclude } = result;
  if (!run.services.instance.traits.keepsBookkeeping || !step || !forConclude) return result;
  const entryBefore = entryOf(run.world, unit.key);
  const filesAfterFix = run.world.files.with(step.changes);
  const note = entryBefore.dueAgain?.reviewerNote;
  const call = await run.hooks.call("conclude", filesAfterFix, { unit, result: forConclude, note });

  const written = await call.view.changes();
  let conclusion: Conclusion;
  try {
    conclusion = valueOfCall(call) ?? {};
    checkChanges(run.services, call, written);
  } catch (error) {
    return resultOfError(attempt, entryBefore, error);
  }

  const changes = await withoutNewCredentials(run.services, written, filesAfterFix);
  const changedBookkeeping = changes.length > 0;
  const subject = typeof conclusion.subject === "string" ? redact(conclusion.subject) : undefined;
  let entry = step.units.find(({ key }) => key === unit.key)?.now ?? NO_ENTRY;
  let commit: Step["commit"] = changedBookkeeping ? { kind: "bookkeeping", unit: unit.key, subject } : undefined;
  let again: AttemptResult["again"];
  if (step.commit?.kind === "fix") {
    const patches = await maskPatches(await makePatches(filesAfterFix, filesAfterFix.with(changes)), filesAfterFix);
    entry = addBookkeepingToFix(entry, step.commit.id, patches);
    commit = { ...step.commit, subject };
  } else if (conclusion.again === "now" && changedBookkeeping) {
    entry = forgetJudging(entryBefore);
    again = "now";
  } else if (conclusion.again === "last" && attempt.reason !== "redo") {
    // The reason for that further attempt will be "redo", so the condition above allows no third one.
    entry = markDue(entry);
    again = "last";
  }

  if (subject && commit?.kind === "bookkeeping") emit({ kind: "log", message: subject });
  const changedPaths = changes.map(({ path }) => path);
  const withBookkeeping: Step = {
    changes: [...step.changes, ...(await maskChanges(changes, run.world.files))],
    needs: { ...step.needs, ...needsOf(run.world.files, changedPaths) },
    units: [unitUpdate(run.world, unit.key, entry), ...step.units.filter(({ key }) => key !== unit.key)],
    commit,
  };
  const ending: UnitEnding = again === "now" ? { kind: "left" } : result.ending;
  return { ...result, step: withBookkeeping, ending, again, changedBookkeeping };
}

/** Bookkeeping is published, and may repeat what a model said, as the items for a check's gaps do. */
function withoutNewCredentials({ secrets }: Services, changes: readonly Change[], before: Snapshot): Promise<Change[]> {
  return Promise.all(
    changes.map(async (change) => {
      const oldText = (await before.textIfAny(change.path)) ?? "";
      return { ...change, content: change.content && secrets.redactAdded(change.content, oldText) };
    }),
  );
}

function checkChanges({ instance, secrets }: Services, call: HookCall, changes: readonly Change[]): void {
  const stray = call.view.forbiddenChanges[0] ?? changes.find(({ path }) => !isBookkeeping(instance, path))?.path;
  if (stray) throw new UserError(`conclude may change only what bookkeeping names, but changed ${stray}.`);
  const texts = changes.flatMap(({ path, content }) => [path, content ?? ""]);
  if (texts.some((text) => secrets.redactHeld(text) !== text))
    throw new UserError("conclude wrote one of this run's secrets.");
}
