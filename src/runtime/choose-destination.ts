import { resolve } from "node:path";
import type { Declared } from "../config/load-config.js";
import { stateDirectory } from "../core/paths.js";
import type { Destination } from "../delivery/destination.js";
import { WorkingTree } from "../delivery/local/working-tree.js";
import { type Instance, storedSettings } from "../instance/instance.js";
import type { Invocation, Session } from "./session.js";

export type DestinationFor = ((instance: Instance) => Destination) & {
  /** Once every instance has delivered: tells the reviewers of tasks that are gone. */
  reportAbandoned?(declared: Declared): Promise<void>;
};

/** Where a run starts from and delivers to. */
export async function chooseDestination(invocation: Invocation, session: Session): Promise<DestinationFor> {
  const { publish, outcome, shard, dryRun } = invocation.options;
  if (outcome === undefined) return publish ? reportBranches(invocation, session) : workingTree(session, dryRun);
  // An outcome is published later, so it has to start from the report branch wherever there is one to ask about.
  const source = publish || invocation.token ? await reportBranches(invocation, session) : workingTree(session, true);
  const { Outcome } = await import("../delivery/handoff/outcome.js");
  return (instance) => new Outcome(source(instance), resolve(invocation.cwd, outcome), instance, shard);
}

export function workingTree({ store }: Session, readOnly = false): DestinationFor {
  return (instance) =>
    new WorkingTree(store, stateDirectory(instance.root, instance.name), {
      settings: storedSettings(instance),
      readOnly,
    });
}

export async function reportBranches({ options, env }: Invocation, session: Session): Promise<DestinationFor> {
  const [context, { ReportBranch }, { findBaseBranch }, { reportAbandonedBranches }] = await Promise.all([
    session.connect(),
    import("../delivery/branch/report-branch.js"),
    import("../delivery/branch/find-base-branch.js"),
    import("./abandoned-branches.js"),
  ]);
  const base = options.base ?? (await findBaseBranch(session.checkout, context.remote, env));
  const used: InstanceType<typeof ReportBranch>[] = [];
  const branchFor = (instance: Instance): Destination => {
    const branch = new ReportBranch(context, instance, base, storedSettings(instance));
    used.push(branch);
    return branch;
  };
  const reportAbandoned = (declared: Declared): Promise<void> => reportAbandonedBranches(context, base, declared, used);
  return Object.assign(branchFor, { reportAbandoned });
}
