import { UserError } from "../../core/errors.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Unchecked } from "../../state/entry.js";
import { describeValue, once, resultOf } from "../select/units.js";
import type { HookRunner } from "./hook-runner.js";

/** `hash` is the task's `sharedHash`, if it has one. */
export type Prepared = { hash?: string; unchecked: Unchecked };

/** Runs `prepare`, whose result every later hook gets, and then `sharedHash`. */
export async function prepare(hooks: HookRunner, files: Snapshot): Promise<Prepared> {
  const own = hooks.services.instance.hooks;
  const call = own.prepare && (await hooks.call("prepare", files, {}));
  hooks.shared = call && resultOf("prepare", call);
  const unchecked = call?.unchecked ?? {};
  if (!own.sharedHash) return { unchecked };
  const hash = await once(hooks, "sharedHash", files, {});
  if (typeof hash !== "string")
    throw new UserError(`sharedHash must return a string, but returned ${describeValue(hash)}.`);
  return { hash, unchecked };
}
