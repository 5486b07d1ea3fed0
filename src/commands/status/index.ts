import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { STATE_FOLDER, stateDirectory } from "../../core/paths.js";
import { redactData } from "../../core/redact.js";
import type { TaskReport } from "../../core/run-result.js";
import { InMemory, peek } from "../../delivery/in-memory.js";
import { headCommit } from "../../git/checkout.js";
import type { Instance } from "../../instance/instance.js";
import type { StatusResult, TaskStatus } from "../../report/status-text.js";
import { chooseDestination } from "../../runtime/choose-destination.js";
import { loadInstancesAndMore } from "../../runtime/load-instances.js";
import { type Invocation, type Session, withSession } from "../../runtime/session.js";
import { SharedResources } from "../../runtime/shared-resources.js";
import { findingsOf, type World } from "../../state/world.js";
import { tallyRules } from "./count-by-rule.js";
import { committedFindings } from "./past-findings.js";

/** What is due, what is open, and how each rule has fared. It is a dry run, so it calls no model and writes nothing. */
export async function status(given: Invocation): Promise<StatusResult> {
  const invocation: Invocation = { ...given, options: { ...given.options, dryRun: true }, emit: () => {} };
  const result = await withSession(invocation, async (session) => {
    const tasks = await statusOfAll(invocation, session);
    const shallow = existsSync(join(session.checkout.commonDirectory, "shallow"));
    const notes = shallow
      ? ["The clone is shallow, so older merged findings are not counted. Run: git fetch --unshallow"]
      : [];
    return { ok: tasks.every(({ failed }) => !failed), problems: [], notes, tasks };
  });
  return redactData(result, given.secrets.redact);
}

async function statusOfAll(invocation: Invocation, session: Session): Promise<TaskStatus[]> {
  const { instances, broken } = await loadInstancesAndMore(invocation, session, (root) =>
    tasksInUse(join(session.checkout.top, root)),
  );
  const destinationFor = await chooseDestination(invocation, session);
  const resources = new SharedResources(invocation, session.checkout.top, 1);
  const jobs = instances.map((instance) => ({ instance, job: resources.job(instance, session.store) }));
  const tasks = await Promise.all(
    jobs.map(async ({ instance, job }) => {
      const destination = new InMemory(() => peek(destinationFor(instance)));
      await job.start(destination);
      if (job.report.failed) return dueOnly(job.report);
      return { ...dueOnly(job.report), ...(await findingsAndRules(session, instance, destination.world)) };
    }),
  );
  await resources.close();
  return [...tasks, ...broken.map(dueOnly)];
}

/** What has been run by name, or planned, has a status too. */
function tasksInUse(root: string): string[] {
  const namesIn = (folder: string): string[] => (existsSync(join(root, folder)) ? readdirSync(join(root, folder)) : []);
  const planned = namesIn(".tasks").some((name) => existsSync(join(root, ".tasks", name, "items.md")));
  return [...namesIn(STATE_FOLDER), ...(planned ? ["work-list"] : [])];
}

function dueOnly({ result, failed, root }: TaskReport): TaskStatus {
  const { task, target, units, due = [], progress, problems, notes } = result;
  const counts = { inScope: units.inScope, due: units.changed };
  return { task, target, root, failed, units: counts, due, open: [], rules: [], progress, problems, notes };
}

async function findingsAndRules(
  { store, checkout }: Session,
  { root, name, rules }: Instance,
  world: World,
): Promise<Pick<TaskStatus, "open" | "rules">> {
  const head = await headCommit(checkout);
  const committed = head ? await committedFindings(store, head, stateDirectory(root, name)) : new Map();
  return { open: findingsOf(world).filter(({ fix }) => !fix), rules: tallyRules(Object.keys(rules), world, committed) };
}
