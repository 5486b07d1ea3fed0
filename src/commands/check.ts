import { UserError } from "../core/errors.js";
import { fromTop } from "../core/paths.js";
import type { RunReport, TaskReport } from "../core/run-result.js";
import { InMemory, peek } from "../delivery/in-memory.js";
import { headCommit } from "../git/checkout.js";
import type { Store } from "../git/private-store.js";
import { Remote } from "../git/remote.js";
import { git, gitList } from "../git/run-git.js";
import { workingTree } from "../runtime/choose-destination.js";
import { reporting } from "../runtime/fill-task-report.js";
import { loadInstances } from "../runtime/load-instances.js";
import { type Invocation, type Session, withSession } from "../runtime/session.js";
import { SharedResources } from "../runtime/shared-resources.js";
import { sharedSlotCount } from "../runtime/shared-slots.js";

/** What the event says of a pull request: its commits, the name of its base, and whether it is from no fork. */
export type Sides = { head?: string; base?: string; baseBranch?: string; isOwn?: boolean };

/** `inChange` is each task's report with only the open findings in files that the pull request changed. */
export type Check = { report: RunReport; inChange: TaskReport[] };

/** Judges the due units that a pull request changed. Nobody would see a fix, so none is made, and nothing is written. */
export async function check(invocation: Invocation, sides: Sides): Promise<Check> {
  let changed: ReadonlySet<string> = new Set();
  const report = await reporting(invocation.secrets, () =>
    withSession(invocation, async (session) => {
      changed = await changedFiles(session.store, sides);
      return judgeAll(invocation, session, changed);
    }),
  );
  const inChange = report.tasks.map((task) => ({
    ...task,
    findings: task.findings.filter(({ fix, path }) => !fix && path && changed.has(fromTop(task.root, path))),
  }));
  return { report, inChange };
}

async function judgeAll(invocation: Invocation, session: Session, onlyIn: ReadonlySet<string>): Promise<TaskReport[]> {
  const { instances, broken } = await loadInstances(invocation, session);
  const resources = new SharedResources(invocation, session.checkout.top, sharedSlotCount(instances));
  const destinationFor = workingTree(session, true);
  const jobs = instances.map((instance) => ({
    job: resources.job({ ...instance, writes: [] }, session.store),
    destination: new InMemory(async () => ({ ...(await peek(destinationFor(instance))), onlyIn })),
  }));
  await Promise.all(jobs.map(({ job, destination }) => job.start(destination)));
  if (invocation.options.dryRun) await resources.addEstimates();
  await resources.close();
  return [...jobs.map(({ job }) => job.report), ...broken];
}

async function changedFiles(store: Store, sides: Sides): Promise<Set<string>> {
  const head = await headCommit(store.checkout);
  if (!head) throw new UserError("The checkout has no commit. Put actions/checkout before this step.");
  const from = await startOf(store, head, sides);
  return new Set(await gitList(store, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, head]));
}

/** The commit that the checkout differs from by the pull request's changes alone. */
async function startOf(store: Store, head: string, sides: Sides): Promise<string> {
  const remote = new Remote(store);
  // A shallow clone hides its parents from every command but this one.
  const [header = ""] = (await git(store, ["cat-file", "commit", head])).split("\n\n");
  const [first, second] = [...header.matchAll(/^parent (\w+)$/gm)].map(([, id]) => id);
  // The default checkout is a merge into the base's tip, which may be newer than the base that the event names.
  if (first && second && head !== sides.head && (!sides.head || second === sides.head)) {
    await remote.fetch([first]);
    return first;
  }
  const ref = `refs/heads/${sides.baseBranch}`;
  const base = sides.base ?? (sides.baseBranch && (await remote.tips([ref])).get(ref));
  if (!base) throw new UserError("The event names no base, so what the pull request changed is unknown.");
  await remote.deepen(head, base);
  const common = await git(store, ["merge-base", head, base], { allow: [1] });
  return common || base;
}
