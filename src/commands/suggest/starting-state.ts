import { UserError } from "../../core/errors.js";
import { fromRoot, stateDirectory } from "../../core/paths.js";
import { ReportBranch } from "../../delivery/branch/report-branch.js";
import type { ForgeContext } from "../../delivery/forge-context.js";
import type { Store } from "../../git/private-store.js";
import { type Instance, storedSettings } from "../../instance/instance.js";
import { type Answer, stepForAnswer } from "../../review/suggestions/rejections.js";
import { MutableWorld } from "../../state/apply.js";
import { tidy } from "../../state/entry.js";
import { stateFilesIn } from "../../state/format/in-git.js";
import { parseState } from "../../state/format/read-state.js";
import { recordRename } from "../../state/transitions/reconcile.js";
import { withDecision } from "../../state/transitions/review.js";
import { onlyRejections } from "../../state/transitions/reviewed-change.js";
import { entryOf, type State, type World } from "../../state/world.js";
import type { Change } from "./read-change.js";

/** The state that a nightly run would start from. The pull request's own `.ai-tasks/` is never read. */
export async function stateOfBase(
  store: Store,
  instance: Instance,
  { base }: Change,
  forge: { context: ForgeContext; baseBranch: string } | undefined,
): Promise<State> {
  if (forge) {
    try {
      return (await new ReportBranch(forge.context, instance, forge.baseBranch, storedSettings(instance)).read()).world;
    } catch (error) {
      // A fault of the report branch is the nightly run's to report, and no reason to fail a contributor's check.
      if (!(error instanceof UserError)) throw error;
    }
  }
  const directory = stateDirectory(instance.root, instance.name);
  return parseState(directory, await stateFilesIn(store, base, directory));
}

/** The pull request's files, with what was rejected or muted on the base and in the pull request's own discussion. */
export function startingWorld(instance: Instance, change: Change, state: State, answers: readonly Answer[]): World {
  const world = new MutableWorld({ files: change.after.files, units: new Map(), memory: {} });
  for (const [key, entry] of state.units) if (entry.decisions) world.setEntry(key, tidy(onlyRejections(entry)));
  for (const answer of answers) {
    const step = stepForAnswer(world, instance, answer);
    if (step) world.tryApply(step);
  }

  for (const [path, oldPath = path] of instance.traits.unitsAreFiles ? change.changed : []) {
    const [from, to] = [oldPath, path].map((each) => fromRoot(instance.root, each));
    const entry = from !== undefined && from !== to ? world.units.get(from) : undefined;
    if (!entry || to === undefined) continue;
    // Something may have been rejected under the new name too.
    const { decisions = [] } = entryOf(world, to);
    world.setEntry(to, tidy(decisions.reduce(withDecision, recordRename(entry, { key: to, path: to }).renamed)));
  }
  return world;
}
