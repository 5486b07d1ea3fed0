import { SkipUnit } from "../../core/errors.js";
import { fromTop } from "../../core/paths.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { InMemory } from "../../delivery/in-memory.js";
import type { Store } from "../../git/private-store.js";
import type { Instance } from "../../instance/instance.js";
import type { Invocation } from "../../runtime/session.js";
import { SharedResources } from "../../runtime/shared-resources.js";
import type { World } from "../../state/world.js";
import type { Change, Version } from "./read-change.js";

/** A task that has no model and no `maxUnits`, or a linter, can look at the whole repository for nothing. */
export function mayLookEverywhere({ traits, maxUnits }: Instance): boolean {
  return traits.judgeIsRepeatable && (maxUnits === Number.POSITIVE_INFINITY || traits.takesAnyRule);
}

/**
 * The findings that the repository has with the change and not without it, such as a link to a page that it removes.
 * Undefined if that cannot be told for free. The task's real run then reports whatever went wrong.
 */
export async function findBreakage(
  invocation: Invocation,
  { store, top }: { store: Store; top: string },
  instance: Instance,
  world: World,
  change: Change,
): Promise<StoredFinding[] | undefined> {
  const resources = new SharedResources({ ...invocation, emit: () => {} }, top, instance.concurrency);
  let wantsModel = false;
  const converseFor = () => async (): Promise<never> => {
    wantsModel = true;
    throw new SkipUnit("it needs a model");
  };
  const fileOf = ({ path, unit }: StoredFinding): string => fromTop(instance.root, path ?? unit);
  const oldFileOf = (finding: StoredFinding): string => change.changed.get(fileOf(finding)) ?? fileOf(finding);

  async function judge({ commit, files }: Version, onlyIn?: Set<string>): Promise<StoredFinding[] | undefined> {
    const job = resources.job({ ...instance, writes: [], maxUnits: Number.POSITIVE_INFINITY }, store, { converseFor });
    const start = { units: world.units, memory: {}, files };
    await job.start(new InMemory(async () => ({ world: start, commit, blocked: false, onlyIn })));
    const { failed, result, findings } = job.report;
    return failed || wantsModel || result.units.left > 0 ? undefined : findings;
  }

  try {
    const after = await judge(change.after);
    if (!after?.length) return after;
    const before = await judge(change.before, new Set(after.map(oldFileOf)));
    // An id would differ in a file that was renamed.
    const keyOf = (file: string, { ruleId, discriminator }: StoredFinding): string =>
      JSON.stringify([file, ruleId, discriminator]);
    const old = new Set(before?.map((finding) => keyOf(fileOf(finding), finding)));
    return before && after.filter((finding) => !old.has(keyOf(oldFileOf(finding), finding)));
  } finally {
    await resources.close();
  }
}
