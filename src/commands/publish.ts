import { resolve } from "node:path";
import { UserError } from "../core/errors.js";
import { matcher } from "../core/globs.js";
import { allFromRoot, fromTop } from "../core/paths.js";
import type { Redact } from "../core/redact.js";
import type { RunReport, TaskReport } from "../core/run-result.js";
import type { Snapshot } from "../core/snapshot.js";
import { plural } from "../core/text.js";
import type { Destination } from "../delivery/destination.js";
import { listOutcomes, type OutcomeFile } from "../delivery/handoff/outcome.js";
import { takeOutcomes } from "../delivery/handoff/take-outcomes.js";
import type { OutcomeRules } from "../delivery/handoff/validate-outcome.js";
import type { Instance } from "../instance/instance.js";
import { reportBranches } from "../runtime/choose-destination.js";
import {
  blankReport,
  failureAsNote,
  recordDelivery,
  recordFailure,
  reporting,
  secondsSince,
} from "../runtime/fill-task-report.js";
import { loadInstances } from "../runtime/load-instances.js";
import { type Invocation, withSession } from "../runtime/session.js";
import { findingsOf } from "../state/world.js";

/** Delivers what other jobs worked out. It calls no hook and no model. */
export function publish(invocation: Invocation): Promise<RunReport> {
  const { options, cwd, secrets } = invocation;
  return reporting(secrets, () =>
    withSession(invocation, async (session) => {
      if (!options.outcome) throw new UserError("publish needs outcome: the directory of the other jobs' outcomes.");
      const outcomes = listOutcomes(resolve(cwd, options.outcome));
      if (outcomes.length === 0) throw new UserError(`There is no outcome below ${options.outcome}.`);
      // A task that is switched off runs when it is asked for by name, and then has an outcome too.
      const tasks = options.tasks ?? [...new Set(outcomes.map(({ name }) => name))];
      const { instances, broken, declared } = await loadInstances(
        { ...invocation, options: { ...options, tasks } },
        session,
      );
      const destinationFor = await reportBranches(invocation, session);
      const reports = instances.map(async (instance) => {
        const began = performance.now();
        const report = blankReport(instance, instance.title);
        const destination = destinationFor(instance);
        const own = outcomes.filter(({ name, target }) => name === instance.name && target === instance.target);
        await deliver(instance, own, destination, report, secrets.redactHeld).catch((error) =>
          recordFailure(report, error),
        );
        destination.close();
        report.result.seconds = secondsSince(began);
        return report;
      });
      const delivered = await Promise.all(reports);
      await failureAsNote(destinationFor.reportAbandoned?.(declared), delivered);
      return [...delivered, ...broken];
    }),
  );
}

async function deliver(
  instance: Instance,
  outcomes: OutcomeFile[],
  destination: Destination,
  report: TaskReport,
  redact: Redact,
): Promise<void> {
  const { world: start, blocked } = await destination.open();
  const { notes, units, findings } = report.result;
  const rules = { instance, redact, writesOf: await narrowedWrites(instance, start.files) };
  const { applied, followUps, stale, refusals } = await takeOutcomes(rules, start, blocked ? [] : outcomes);
  for (const refusal of refusals) recordFailure(report, new UserError(refusal));
  await destination.save([...applied, ...followUps]);
  recordDelivery(report, await destination.deliver());

  const updates = applied.flatMap((step) => step.units);
  const judged = new Set(updates.filter(({ now }) => now?.baseline).map(({ key }) => key));
  const known = new Set(findingsOf(start).map(({ id }) => id));
  Object.assign(units, { inScope: judged.size, changed: judged.size, judged: judged.size });
  findings.new = report.findings.filter(({ id }) => !known.has(id)).length;
  if (stale > 0) {
    notes.push(`${plural(stale, "step")} no longer applied. Units that are still due wait for the next run.`);
  }
  notes.push(...missingShards(outcomes));
}

/** A work list's `scope` narrows `writes` for each item. No hook may be called here, so we read its plans ourselves. */
async function narrowedWrites(instance: Instance, files: Snapshot): Promise<OutcomeRules["writesOf"]> {
  const { taskId, traits, root, options, name } = instance;
  if (taskId !== "work-list" || !traits.keepsBookkeeping) return () => undefined;
  const { readAllowedPaths } = await import("../tasks/work-list/allowed-paths.js");
  const planFiles = {
    list: async (glob: string) => allFromRoot(root, files.below(root)).filter(matcher([glob])),
    exists: async (path: string) => files.kind(fromTop(root, path)) !== undefined,
    read: (path: string) => files.text(fromTop(root, path)),
  };
  return readAllowedPaths(planFiles, typeof options.plan === "string" ? options.plan : undefined, name);
}

function missingShards(outcomes: OutcomeFile[]): string[] {
  // A matrix has at most 256 jobs.
  const count = Math.min(outcomes[0]?.count ?? 0, 256);
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter(
    (shard) => !outcomes.some(({ index }) => index === shard),
  );
  return missing.map((index) => `Shard ${index}/${count} left no outcome, so its units wait for the next run.`);
}
