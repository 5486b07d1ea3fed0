import { UserError } from "../core/errors.js";
import { isRecord } from "../core/is-record.js";
import type { Address } from "../instance/instance.js";
import { suggestChoices } from "./check-names.js";
import { errorIn, type Origin, originBelow } from "./error-location.js";
import type { ConfigDirectory } from "./find-config-files.js";
import { type LoadedTarget, loadTarget, resolveRoot } from "./load-target.js";
import { shown } from "./read-files.js";
import { flag } from "./value-schemas.js";

// What runs in a repository that has no target, and in one that has no config directory at all.
const IMPLIED_TARGET = "repository";
const DEFAULT_TASK = "broken-links";

/** What the user asked to run, and in which repository. */
type Selection = { top: string; tasks: string[]; targets: string[]; slug?: string };

/** An entry that this run takes, not yet checked. */
export type ChosenEntry = { address: Address; data: unknown; origin: Origin };

export async function chooseTargets(config: ConfigDirectory, asked: Selection): Promise<LoadedTarget[]> {
  const known = config.targets.size > 0 ? [...config.targets.keys()] : [IMPLIED_TARGET];
  const unknown = asked.targets.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`There is no target "${unknown}". ${suggestChoices(unknown, known)}`);
  if (config.targets.size === 0) {
    const ids = config.exists ? [...config.tasks.keys()] : [DEFAULT_TASK];
    const origin = { file: shown(asked.top, `${config.path}/tasks`) };
    return [{ name: IMPLIED_TARGET, origin, root: ".", entries: new Map(ids.map((id) => [id, null])) }];
  }

  const targets: LoadedTarget[] = [];
  for (const [name, files] of config.targets) {
    if (asked.targets.length === 0 || asked.targets.includes(name)) {
      targets.push(await loadTarget(asked.top, name, files));
    }
  }
  return targetsForThisRepository(targets, asked);
}

/** A target whose slug names another repository is passed over, unless it was asked for or no other is left. */
function targetsForThisRepository(targets: LoadedTarget[], asked: Selection): LoadedTarget[] {
  const fits = ({ slug }: LoadedTarget): boolean => !slug || slug.toLowerCase() === asked.slug?.toLowerCase();
  const here = asked.slug ? `this checkout's origin is ${asked.slug}` : "this checkout has no origin that names one";
  const advice = "Run in a checkout of that repository, or change or remove the slug.";
  const misfit = targets.find((target) => !fits(target));
  if (misfit && asked.targets.length > 0) {
    const fault = `The target ${misfit.name} is for the repository ${misfit.slug}, but ${here}.`;
    throw errorIn(misfit.origin, ["slug"], `${fault} ${advice}`);
  }
  if (!targets.some(fits)) {
    const slugs = targets.map(({ origin, slug }) => `${origin.file} is for the repository ${slug}`).join(", ");
    throw new UserError(`No target fits: ${slugs}, but ${here}. ${advice}`);
  }
  return targets.filter(fits);
}

/** The entries to run. `taskIds` are the tasks that may be asked for with no entry. */
export function chooseEntries(targets: LoadedTarget[], taskIds: string[], asked: Selection): ChosenEntry[] {
  const listed = targets.flatMap(({ entries }) => [...entries.keys()]);
  const unlisted = [...new Set(asked.tasks)].filter((name) => !listed.includes(name));
  for (const name of unlisted) {
    if (!taskIds.includes(name)) {
      throw new UserError(`There is no task "${name}". ${suggestChoices(name, [...new Set([...listed, ...taskIds])])}`);
    }
    if (targets.length > 1) {
      const names = targets.map((target) => target.name).join(", ");
      throw new UserError(`No target lists the task "${name}". Add it to one, or pick one with --target: ${names}.`);
    }
  }

  const chosen: ChosenEntry[] = [];
  for (const target of targets) {
    const entries = [...target.entries, ...unlisted.map((name) => [name, null] as const)];
    const wanted = entries.filter(([name, data]) =>
      asked.tasks.length > 0 ? asked.tasks.includes(name) : isEnabled(data),
    );
    if (wanted.length === 0) continue;
    const root = resolveRoot(asked.top, target);
    for (const [name, data] of wanted) {
      chosen.push({
        address: { name, target: target.name, root },
        data,
        origin: originBelow(target.origin, ["tasks", name]),
      });
    }
  }
  refuseSharedState(chosen);
  return chosen;
}

/** An `enabled` that cannot be read counts as true, so that the entry is checked and its error is seen. */
function isEnabled(entry: unknown): boolean {
  if (!isRecord(entry)) return true;
  const key = Object.keys(entry).find((each) => /^enabled$/i.test(each));
  return key === undefined || flag.safeParse(entry[key]).data !== false;
}

function refuseSharedState(chosen: ChosenEntry[]): void {
  const owners = new Map<string, ChosenEntry>();
  for (const entry of chosen) {
    const { name, root } = entry.address;
    // Some file systems ignore case.
    const state = `${root}/${name.toLowerCase()}`;
    const owner = owners.get(state);
    if (owner) {
      const fault = `"${name}" would share its state with "${owner.address.name}" of ${owner.origin.file}, under the same root.`;
      throw errorIn(entry.origin, [], `${fault} Rename one entry, and name its task with "task:".`);
    }
    owners.set(state, entry);
  }
}
