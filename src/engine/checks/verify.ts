import type { VerifyResult } from "../../api/commands.js";
import type { Unit } from "../../api/task.js";
import { messageOf, Stopped, UserError } from "../../core/errors.js";
import { allFromRoot } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { tail } from "../../core/text.js";
import type { Instance } from "../../instance/instance.js";
import { instanceFor } from "../../instance/unit-overrides.js";
import { describeValue, valueForTask } from "../hooks/hook-call.js";
import { HookRunner } from "../hooks/hook-runner.js";
import { runShellCommands } from "../hooks/shell-commands.js";
import type { Services } from "../services.js";

const LONGEST_HOOK_FAILURE = 5000;

/** The files once they have passed. A `verify` hook may have changed them. */
export type Verified = { after: Snapshot; forbiddenChanges: string[]; lastCommand?: VerifyResult };

/** The second check of a fix: the task's `verify` hook, and then its shell commands. `changed` are the fix's files. */
export async function verifyFix(
  hooks: HookRunner,
  unit: Unit,
  files: Snapshot,
  changed: readonly string[],
): Promise<Verified | { reason: string }> {
  const { redact, emit } = hooks.services;
  const { root, traits, verifyCommands } = instanceFor(hooks.services.instance, unit);
  let verified: Verified = { after: files, forbiddenChanges: [] };
  if (traits.verifiesWith !== "hook" && verifyCommands.length === 0) return verified;
  emit({ kind: "activity", unit: unit.key, activity: "verifying" });

  const names = allFromRoot(root, changed);
  if (traits.verifiesWith === "hook") {
    const { view, result } = await hooks.call("verify", files, { unit, files: names });
    if ("error" in result) {
      if (result.error instanceof Stopped) throw result.error;
      return { reason: `verify failed: ${tail(redact(messageOf(result.error)), LONGEST_HOOK_FAILURE)}` };
    }
    verified = { after: view.files, forbiddenChanges: view.forbiddenChanges };
  }
  const result = await runVerifyCommands(hooks, verifyCommands, unit, verified.after, names);
  if (result?.failure) return { reason: `verify failed: ${result.failure}` };
  return { ...verified, lastCommand: result };
}

/** Undefined if there are no commands. What they change is thrown away. */
export async function runVerifyCommands(
  hooks: HookRunner,
  commands: readonly string[],
  unit: Unit,
  files: Snapshot,
  changedNames: readonly string[],
): Promise<(VerifyResult & { failure?: string }) | undefined> {
  if (commands.length === 0) return undefined;
  const { instance, signal } = hooks.services;
  const env = { UNIT: unit.path ?? unit.key, FILES: changedNames.join("\n") };
  return runShellCommands(hooks.view(files), { commands, env, timeout: instance.verifyTimeout * 1000, signal });
}

/** The instance with the commands that its `findVerify` finds. If that finds none, the instance gets no `writes`. */
export async function withFoundVerify(services: Services, files: Snapshot): Promise<Instance> {
  const { instance } = services;
  if (instance.traits.verifiesWith !== "found commands") return instance;
  const found = valueForTask(await new HookRunner(services).call("findVerify", files));
  const commands = [found ?? []].flat();
  if (!commands.every((command) => typeof command === "string" && command.trim() !== "")) {
    throw new UserError(`findVerify must return shell commands or nothing, but returned ${describeValue(found)}.`);
  }
  return commands.length > 0 ? { ...instance, verifyCommands: commands.map(String) } : { ...instance, writes: [] };
}
