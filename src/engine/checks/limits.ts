import { fromRoot } from "../../core/paths.js";
import { splitLines } from "../../core/text.js";
import { pathsOf } from "../../diff/patch.js";
import { sizeOf, whyTooLarge } from "../../instance/fix-size.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import { whyNotWritable } from "../../instance/writable-paths.js";
import { occurrencesOf, quoteOf } from "../../state/decisions.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { Proposal, Refusal } from "../unit/proposal.js";
import { whyItTouchesCredential } from "./credentials.js";
import { whyItChangesItsCheck } from "./own-check.js";

/** `maxFixShrink` does not apply to a file of at most this many lines. */
const SMALL_FILE_LINES = 20;
const FORBIDDEN_CHANGES_SHOWN = 5;

/** The first check of a fix. It calls no hook, and looks only at what was changed. */
export async function checkLimits(attempt: Attempt, proposal: Proposal): Promise<Refusal | undefined> {
  const { run, unit } = attempt;
  const instance = instanceFor(run.services.instance, unit);
  const { patches, forbiddenChanges } = proposal;
  if (forbiddenChanges.length > 0) {
    const shown = forbiddenChanges.slice(0, FORBIDDEN_CHANGES_SHOWN);
    return { reason: `It changed what a fix may not: ${shown.join("; ")}.` };
  }
  if (patches.length === 0) return { reason: "It changed nothing." };
  const notWritable = whyNotWritable(instance, unit, pathsOf(proposal));
  if (notWritable) return { reason: notWritable };
  const changesItsCheck = await whyItChangesItsCheck(attempt, proposal);
  if (changesItsCheck) return { reason: changesItsCheck };
  const tooLarge = whyTooLarge(instance, patches);
  if (tooLarge) return { reason: tooLarge, size: sizeOf(patches) };

  for (const { path } of patches) {
    const reason = await whyFileIsRefused(run, proposal, path);
    if (reason) return { reason };
  }
  const reason = await run.editIndex.whyRefused(run.world, unit, proposal.edits);
  if (reason) return { reason };
  // With a note, a reviewer has asked for this very unit to be fixed.
  if (entryOf(run.world, unit.key).dueAgain?.reviewerNote) return undefined;
  const rejected = await run.rejectedEdits.whyRefused(unit.key, proposal.edits, proposal.before);
  return rejected ? { reason: rejected, isLeftToPerson: true } : undefined;
}

async function whyFileIsRefused(
  run: RunContext,
  { before, after }: Proposal,
  path: string,
): Promise<string | undefined> {
  const { instance, secrets } = run.services;
  const name = fromRoot(instance.root, path);
  const [textBefore, newText = ""] = await Promise.all([before.textIfAny(path), after.textIfAny(path)]);
  if (textBefore === undefined && before.entry(path)) return `It changed ${name}, which is not UTF-8 text.`;
  const oldText = textBefore ?? "";
  if ([path, oldText, newText].some((text) => secrets.redactHeld(text) !== text)) {
    return `${name} would hold one of this run's secrets.`;
  }
  const touchesCredential = await whyItTouchesCredential(name ?? path, oldText, newText);
  if (touchesCredential) return touchesCredential;
  const lost = shareRemoved(oldText, newText);
  if (lost > instance.maxFixShrink) {
    return `It removed ${Math.round(lost * 100)}% of ${name}, and maxFixShrink is ${instance.maxFixShrink}.`;
  }
  const decisions = run.scope.unitsIn(path).flatMap(({ key }) => entryOf(run.world, key).decisions ?? []);
  for (const decision of decisions) {
    const quote = quoteOf(decision, [oldText]);
    if (quote && occurrencesOf(newText, quote).length < occurrencesOf(oldText, quote).length) {
      return `It changed ${JSON.stringify(quote)} in ${name}, which a reviewer said to leave as it is.`;
    }
  }
  return undefined;
}

/** By lines or by characters, whichever is more. */
function shareRemoved(before: string, after: string): number {
  const lines = splitLines(before).length;
  if (lines <= SMALL_FILE_LINES) return 0;
  return Math.max(1 - splitLines(after).length / lines, 1 - after.length / before.length);
}
