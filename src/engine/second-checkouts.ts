import { UserError } from "../core/errors.js";
import { literalGlob } from "../core/globs.js";
import { ancestors, fromTop, plainPath } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import type { SecondCheckout } from "../git/second-checkout.js";
import type { Step } from "../state/step.js";
import type { World } from "../state/world.js";
import { describeValue, valueForTask } from "./hooks/hook-call.js";
import { HookRunner } from "./hooks/hook-runner.js";
import type { Journal, Services } from "./services.js";

/**
 * Adds the files of the checkouts that the task's `findCheckouts` leads into. They can be read like any others, but are
 * no units and cannot be written. No destination hears of them.
 */
export async function withSecondCheckouts(
  services: Services,
  start: World,
  journal: Journal,
): Promise<{ services: Services; start: World; journal: Journal }> {
  const { instance } = services;
  const checkouts = await findCheckouts(services, start.files);
  if (checkouts.size === 0) return { services, start, journal };

  const globs = [...checkouts.keys()].map((folder) => `${literalGlob(folder)}/**`);
  const exclude = [...instance.exclude, ...globs];
  const writes = instance.writes.length > 0 ? [...instance.writes, ...globs.map((glob) => `!${glob}`)] : [];
  const mounts = new Map([...checkouts].map(([folder, { files }]) => [fromTop(instance.root, folder), files]));
  const isOwn = (path: string): boolean => !ancestors(path).some((folder) => mounts.has(folder));
  // A step that needed one of these files would be stale wherever it is delivered.
  const withOwnNeeds = (step: Step): Step => ({
    ...step,
    needs: Object.fromEntries(Object.entries(step.needs).filter(([path]) => isOwn(path))),
  });
  return {
    services: { ...services, instance: { ...instance, exclude, writes }, checkouts },
    start: { units: start.units, memory: start.memory, files: start.files.withMounted(mounts) },
    journal: { begin: () => journal.begin(), save: (steps) => journal.save(steps.map(withOwnNeeds)) },
  };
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
    // A leading slash in a glob means the root.
    for (const folder of ancestors(`${plainPath(path.replace(/^\/+/, ""))}/`)) {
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
