import { UserError } from "../core/errors.js";
import { literalGlob, plainGlob } from "../core/globs.js";
import { ancestors, fromTop, plainPath } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import type { SecondCheckout } from "../git/second-checkout.js";
import { describeValue, valueForTask } from "./hooks/hook-call.js";
import { HookRunner } from "./hooks/hook-runner.js";
import type { Services } from "./services.js";

/** Adds the files of the checkouts that the task's `findCheckouts` leads into. They are only there to be read. */
export async function withSecondCheckouts(
  services: Services,
  ownFiles: Snapshot,
): Promise<{ services: Services; files: Snapshot }> {
  const { instance } = services;
  const checkouts = await findCheckouts(services, ownFiles);
  if (checkouts.size === 0) return { services, files: ownFiles };

  let files = ownFiles;
  for (const [folder, checkout] of checkouts) files = files.withMounted(fromTop(instance.root, folder), checkout.files);
  const globs = [...checkouts.keys()].map((folder) => `${literalGlob(folder)}/**`);
  const exclude = [...instance.exclude, ...globs];
  const writes = instance.writes.length > 0 ? [...instance.writes, ...globs.map((glob) => `!${glob}`)] : [];
  return { services: { ...services, instance: { ...instance, exclude, writes }, checkouts }, files };
}

/** By their folders, from the target's root. */
async function findCheckouts(services: Services, files: Snapshot): Promise<Map<string, SecondCheckout>> {
  const { root, traits } = services.instance;
  const checkouts = new Map<string, SecondCheckout>();
  if (!traits.findsCheckouts) return checkouts;
  const found = valueForTask(await new HookRunner(services).call("findCheckouts", files));
  for (const path of [found ?? []].flat()) {
    if (typeof path !== "string") {
      throw new UserError(`findCheckouts must return paths or globs, but returned ${describeValue(found)}.`);
    }
    for (const folder of ancestors(`${plainPath(plainGlob(path))}/`)) {
      const kind = files.kind(fromTop(root, folder));
      if (kind === "directory") continue;
      if (checkouts.has(folder) || (kind !== undefined && kind !== "submodule")) break;
      const checkout = await services.openCheckout(fromTop(root, folder));
      if (!checkout) continue;
      checkouts.set(folder, checkout);
      break;
    }
  }
  return checkouts;
}
