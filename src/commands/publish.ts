import { resolve } from "node:path";
import { messageOf, UserError } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import type { RunReport, TaskReport } from "../core/run-result.js";
import { plural } from "../core/text.js";
import type { Destination } from "../delivery/destination.js";
import { listOutcomes, type OutcomeFile } from "../delivery/handoff/outcome.js";
import { validateOutcome } from "../delivery/handoff/validate-outcome.js";
import type { Instance } from "../instance/instance.js";
import { reportBranches } from "../runtime/choose-destination.js";
import { blankReport, recordDelivery, recordFailure, reporting, secondsSince } from "../runtime/fill-task-report.js";
import { loadInstances } from "../runtime/load-instances.js";
import { type Invocation, withSession } from "../runtime/session.js";
import { unmaskSteps } from "../state/mask-changes.js";
import type { Step } from "../state/step.js";
import { markShard } from "../state/transitions/fixes.js";
import type { State } from "../state/world.js";
import { entryOf, findingsOf } from "../state/world.js";

/** Delivers what other jobs worked out. It calls no hook and no model. */
export function publish(invocation: Invocation): Promise<RunReport> {
  const { options, cwd, secrets } = invocation;
  return reporting(secrets.redact, () =>
    withSession(invocation, async (session) => {
      if (!options.outcome) throw new UserError("publish needs outcome: the directory of the other jobs' outcomes.");
      const outcomes = listOutcomes(resolve(cwd, options.outcome));
      if (outcomes.length === 0) throw new UserError(`There is no outcome below ${options.outcome}.`);
      // A task that is switched off runs when it is asked for by name, and then has an outcome too.
      const tasks = options.tasks ?? [...new Set(outcomes.map(({ name }) => name))];
      const { instances, broken } = await loadInstances({ ...invocation, options: { ...options, tasks } }, session);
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
      return [...(await Promise.all(reports)), ...broken];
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
  let world = start;
  let stale = 0;
  const applied: Step[] = [];
  for (const outcome of blocked ? [] : outcomes) {
    try {
      const steps = outcome.read();
      const validated = await validateOutcome(
        instance,
        world,
        (await unmaskSteps(steps, world.files)).map((step) => withShard(step, outcome, world)),
        redact,
      );
      if (validated.kind === "refused") throw new UserError(validated.reason);
      world = validated.world;
      stale += steps.length - validated.applied.length;
      for (const step of validated.applied) applied.push(step);
    } catch (error) {
      recordFailure(report, new UserError(`The outcome ${outcome.path} was refused. ${messageOf(error)}`));
    }
  }
  await destination.save(applied);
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

/** Notes on each new fix which shard verified it. */
function withShard(step: Step, { index, count }: OutcomeFile, before: State): Step {
  if (count <= 1) return step;
  const units = step.units.map(({ key, was, now }) => ({
    key,
    was,
    now: now && markShard(now, entryOf(before, key), `${index}/${count}`),
  }));
  return { ...step, units };
}

function missingShards(outcomes: OutcomeFile[]): string[] {
  // A matrix has at most 256 jobs.
  const count = Math.min(outcomes[0]?.count ?? 0, 256);
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter(
    (shard) => !outcomes.some(({ index }) => index === shard),
  );
  return missing.map((index) => `Shard ${index}/${count} left no outcome, so its units wait for the next run.`);
}
