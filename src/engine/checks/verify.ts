import type { VerifyResult } from "../../api/commands.js";
import { messageOf, Stopped } from "../../core/errors.js";
import { allFromRoot } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { tail } from "../../core/text.js";
import { pathsOf } from "../../diff/patch.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { Proposal } from "../unit/proposal.js";
import { formatFix } from "./format.js";
import type { Subject } from "./run-on-files.js";
import { changedAmong, runOnFiles, withTextsOf } from "./run-on-files.js";

const LONGEST_HOOK_FAILURE = 5000;

/** The files once they have passed. `format` or `verify` may have changed them. `lastCommand` is one of `verify`. */
export type Verified = { after: Snapshot; forbiddenChanges: string[]; lastCommand?: VerifyResult };

/** The second check of a fix: it is formatted, and given to the `verify` hook, the project's checks and a shell `verify`. */
export async function verifyFix({ run, unit }: Attempt, proposal: Proposal): Promise<Verified | { reason: string }> {
  const { hooks } = run;
  const { redact, emit } = hooks.services;
  const { root, traits, verifyCommands } = instanceFor(hooks.services.instance, unit);
  const { format, checks } = run.readiness.projectChecks;
  const commands = [...checks, ...verifyCommands];
  const hasHook = traits.verifiesWith === "hook";
  if (!hasHook && format.length + commands.length === 0) return { after: proposal.after, forbiddenChanges: [] };
  emit({ kind: "activity", unit: unit.key, activity: "verifying" });

  const subject = { hooks, unit, paths: pathsOf(proposal) };
  const formatted = await formatFix(subject, format, proposal);
  if ("reason" in formatted) return formatted;
  let verified: Verified = { after: formatted.files, forbiddenChanges: [] };
  if (hasHook) {
    const { view, result } = await hooks.call("verify", verified.after, {
      unit,
      files: allFromRoot(root, subject.paths),
    });
    if ("error" in result) {
      if (result.error instanceof Stopped) throw result.error;
      return { reason: `verify failed: ${tail(redact(messageOf(result.error)), LONGEST_HOOK_FAILURE)}` };
    }
    verified = { after: view.files, forbiddenChanges: view.forbiddenChanges };
  }
  if (commands.length === 0) return verified;
  // A hook would not have seen what the commands mend.
  const passed = await passCommands(subject, commands, verified.after, { mayMend: !hasHook });
  if ("reason" in passed) return passed;
  return { ...verified, after: passed.files, lastCommand: verifyCommands.length > 0 ? passed.result : undefined };
}

/**
 * Commands that change the fix's files, as a linter that mends does, have not passed the text that they were given. So
 * they are run once more on what they made of it. What they change in other files is thrown away.
 */
async function passCommands(
  subject: Subject,
  commands: readonly string[],
  files: Snapshot,
  { mayMend }: { mayMend: boolean },
): Promise<{ files: Snapshot; result: VerifyResult } | { reason: string }> {
  const { left, failure, missing: _, ...result } = await runOnFiles(subject, commands, files);
  const changed = changedAmong(subject.paths, files, left);
  if (changed.length > 0 && mayMend && !result.timedOut) {
    return passCommands(subject, commands, await withTextsOf(files, left, changed), { mayMend: false });
  }
  if (failure) return { reason: `verify failed: ${failure}` };
  if (changed.length === 0) return { files, result };
  const names = allFromRoot(subject.hooks.services.instance.root, changed).join(", ");
  return { reason: `verify changed ${names} while it ran, so it has not passed the text that would be committed.` };
}
