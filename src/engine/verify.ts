import { existsSync } from "node:fs";
import { messageOf, Stopped, UserError } from "../core/errors.js";
import type { Instance } from "../core/instance.js";
import { fromRoot } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import type { Unit } from "../core/task.js";
import { tail } from "../core/text.js";
import { describeFailure } from "../workspace/view.js";
import { HookRunner } from "./hooks.js";
import { describe, once } from "./scope.js";
import type { Services } from "./services.js";

export type Verified = { failure: string } | { files: Snapshot; unfit: string[] };

/** The instance with the commands that its `findVerify` finds, or with no `writes` if that finds none. */
export async function withFoundVerify(services: Services, files: Snapshot): Promise<Instance> {
  const { instance } = services;
  if (!instance.hooks.findVerify || instance.hooks.verify || instance.verifyCommands.length > 0) return instance;
  const found = await once(new HookRunner(services), "findVerify", files, {});
  const commands = [found ?? []].flat();
  if (!commands.every((command) => typeof command === "string" && command.trim() !== "")) {
    throw new UserError(`findVerify must return shell commands or nothing, but returned ${describe(found)}.`);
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
  if (!instance.hooks.verify) {
    const failure = await runVerifyCommands(hooks, unit, files, names);
    return failure ? { failure } : { files, unfit: [] };
  }
  const { view, outcome } = await hooks.call("verify", files, { unit, files: names });
  if ("value" in outcome) return { files: view.files, unfit: view.unfit };
  if (outcome.error instanceof Stopped) throw outcome.error;
  return { failure: tail(messageOf(outcome.error), 5000) };
}

/** Undefined if all pass. */
export async function runVerifyCommands(
  hooks: HookRunner,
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
  for (const script of instance.verifyCommands) {
    const result = await view.run({ program, args: ["-e", "-c", script], env, timeout, signal }, false);
    const failure = describeFailure(script, result, timeout);
    if (failure) return failure;
  }
  return undefined;
}
