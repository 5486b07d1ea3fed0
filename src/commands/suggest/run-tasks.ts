import { SkipUnit, Stopped, UserError } from "../../core/errors.js";
import type { TaskReport } from "../../core/run-result.js";
import type { ForgeContext } from "../../delivery/forge-context.js";
import type { Services } from "../../engine/services.js";
import type { Instance } from "../../instance/instance.js";
import { loadInstances } from "../../runtime/load-instances.js";
import type { Invocation, Session } from "../../runtime/session.js";
import { SharedResources } from "../../runtime/shared-resources.js";
import { sharedSlotCount } from "../../runtime/shared-slots.js";
import type { Discussion } from "./discussion.js";
import { findBreakage, mayLookEverywhere } from "./find-breakage.js";
import { judgeChange, reviewKey, type TaskReview, type TaskStart } from "./judge-change.js";
import type { Change } from "./read-change.js";
import { startingWorld, stateOfBase } from "./starting-state.js";
import { confined, trustedFolder } from "./trusted-tasks.js";

/** The last two are missing where the token may not read the pull request. */
type Subject = {
  change: Change;
  isFork: boolean;
  forge?: { context: ForgeContext; baseBranch: string };
  discussion?: Discussion;
};

const FROM_THE_BASE = "Tasks come from the base branch, so what a pull request adds to them counts once it is merged.";
const NO_KEY = "a fork's pull request gets no key for the model";

/** Runs the base's tasks on a change. */
export async function runTasks(
  given: Invocation,
  session: Session,
  { change, isFork, forge, discussion }: Subject,
): Promise<{ tasks: TaskReview[]; broken: TaskReport[] }> {
  const { store } = session;
  const invocation = isFork ? { ...given, options: { ...given.options, sandbox: undefined } } : given;
  const { top, cwd, config } = await trustedFolder(invocation, store, change.base);
  const { instances, broken } = await loadInstances(
    // The limit is set below, since the task's own tells whether it may look everywhere.
    { ...invocation, cwd, options: { ...invocation.options, config, maxUnits: undefined } },
    { ...session, checkout: { ...session.checkout, top } },
  ).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`${error.message} ${FROM_THE_BASE}`, { cause: error }) : error;
  });

  async function startOf(loaded: Instance): Promise<TaskStart> {
    const safe = isFork ? confined(loaded, invocation.env) : loaded;
    const instance: Instance = { ...safe, judges: "changes", maxUnits: invocation.options.maxUnits ?? safe.maxUnits };
    const state = await stateOfBase(store, instance, change, forge);
    const world = startingWorld(instance, change, state, discussion?.answers ?? []);
    const looksEverywhere = mayLookEverywhere(loaded) && !invocation.options.dryRun;
    const breakage = looksEverywhere
      ? await findBreakage(invocation, { store, top }, instance, world, change)
      : undefined;
    const progress = breakage ? undefined : discussion?.latestReview?.note;
    const lastHead = progress?.reviewed?.[reviewKey(instance)];
    const reviewed = lastHead && (await change.afterEarlier(lastHead));
    const isNarrowed = Boolean(invocation.options.units?.length);
    return { instance, world, breakage, reviewed, finished: progress?.finished, isNarrowed };
  }

  const resources = new SharedResources(invocation, top, sharedSlotCount(instances));
  try {
    const starts: TaskStart[] = [];
    // A work list does its own work, and has nothing to say of anyone else's.
    for (const each of instances.filter(({ traits }) => !traits.keepsBookkeeping)) starts.push(await startOf(each));
    const jobs = starts.map((start) => {
      const own = isFork && !invocation.apiKey ? excusingMissingKey(resources, start) : undefined;
      return { start, job: resources.job(start.instance, store, own) };
    });
    const tasks = await Promise.all(jobs.map(({ job, start }) => judgeChange(job, start, change)));
    if (invocation.options.dryRun) await resources.addEstimates();
    return { tasks, broken };
  } finally {
    await resources.close();
  }
}

/** A fork's pull request gets no secrets. Its author can do nothing about that, so it must not fail their check. */
function excusingMissingKey({ models }: SharedResources, { breakage }: TaskStart): Pick<Services, "converseFor"> {
  return {
    converseFor: (setup) => (request, context) =>
      models
        .converseFor(setup)(request, context)
        .catch((error: unknown) => {
          if (!(error instanceof Stopped && error.failure)) throw error;
          // A task that judges for free, such as a linter, only has to do without the model's fixes.
          if (breakage) throw new SkipUnit(NO_KEY);
          throw new Stopped(`The task was left out, since ${NO_KEY}. ${error.message}`, false);
        }),
  };
}
