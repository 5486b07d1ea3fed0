import { UserError } from "../../core/errors.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Instance } from "../../instance/instance.js";
import { describeValue, valueForTask } from "../hooks/hook-call.js";
import { HookRunner } from "../hooks/hook-runner.js";
import type { Services } from "../services.js";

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
