import { existsSync } from "node:fs";
import type { Unit } from "../../api/task.js";
import { messageOf, Stopped, UserError } from "../../core/errors.js";
import { fromRoot } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { tail } from "../../core/text.js";
import type { Instance } from "../../instance/instance.js";
import { instanceFor } from "../../instance/overrides.js";
import { describeFailure } from "../../workspace/hook-view.js";
import { HookRunner } from "../hooks/hook-runner.js";
import { describeValue, once } from "../select/units.js";
import type { Services } from "../services.js";

export type Verified = { failure: string } | { files: Snapshot; unfit: string[] };

/** The instance with the commands that its `findVerify` finds, or with no `writes` if that finds none. */
export async function withFoundVerify(services: Services, files: Snapshot): Promise<Instance> {
  const { instance } = services;
  if (!instance.hooks.findVerify || instance.hooks.verify || instance.verifyCommands.length > 0) return instance;
  const found = await once(new HookRunner(services), "findVerify", files, {});
  const commands = [found ?? []].flat();
  if (!commands.every((command) => typeof command === "string" && command.trim() !== "")) {
    throw new UserError(`findVerify must return shell commands or nothing, but returned ${describeValue(found)}.`);
  }
  return commands.length > 0 ? { ...instance, verifyCommands: commands.map(String) } : { ...instance, writes: [] };
}

/** The second check of a fix. A hook may add to the fix; a shell command only checks. */
export async function verify(
  hooks: HookRunner,
  unit: Unit,
  files: Snapshot,
  changed: readonly string[],
): Promise<Verified> {
  const { instance } = hooks.services;
  const names = changed.flatMap((path) => fromRoot(instance.root, path) ?? []);
  let verified: Verified = { files, unfit: [] };
  if (instance.hooks.verify) {
    const { view, outcome } = await hooks.call("verify", files, { unit, files: names });
    if ("error" in outcome && outcome.error instanceof Stopped) throw outcome.error;
    if ("error" in outcome) return { failure: tail(hooks.services.redact(messageOf(outcome.error)), 5000) };
    verified = { files: view.files, unfit: view.forbiddenChanges };
  }
  const failure = await runVerifyCommands(
    hooks,
    instanceFor(instance, unit).verifyCommands,
    unit,
    verified.files,
    names,
  );
  return failure ? { failure } : verified;
}

/** Undefined if all pass. */
export async function runVerifyCommands(
  hooks: HookRunner,
  commands: readonly string[],
  unit: Unit,
  files: Snapshot,
  names: readonly string[],
): Promise<string | undefined> {
  const { instance, signal } = hooks.services;
  const view = hooks.view(files);
  const env = { UNIT: unit.path ?? unit.key, FILES: names.join("\n") };
  const timeout = instance.verifyTimeout * 1000;
  // As in a workflow's `run` step: bash where there is one, and a line that fails ends the script.
  const program = existsSync("/bin/bash") ? "/bin/bash" : "sh";
  if (commands.length === 0) return undefined;
  // A later command may need what an earlier one built.
  return view.inOneVisit(async () => {
    for (const script of commands) {
      const result = await view.run({ program, args: ["-e", "-c", script], env, timeout, signal }, false);
      const failure = describeFailure(script, result, timeout);
      if (failure) return failure;
    }
    return undefined;
  });
}
