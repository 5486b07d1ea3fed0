import type { Conclusion } from "../api/task.js";
import type { Stopped } from "../core/errors.js";
import { compare } from "../core/hash.js";
import type { TaskResult, UnitEnding } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { grouped } from "../core/text.js";
import { describeBacklog } from "../report/backlog-text.js";
import type { Unchecked } from "../state/entry.js";
import { backlogOf, shortId, shortIdsOfWaiting } from "../state/waiting.js";
import { progressOf } from "../state/work-list-progress.js";
import type { State } from "../state/world.js";
import { entryOf, findingsOf } from "../state/world.js";
import type { RunContext } from "./run-context.js";

/** How a unit's last attempt of this run ended. */
export type AttemptLog = {
  ending: UnitEnding;
  paid: boolean;
  /** How many findings were hidden by decisions or dismissals. */
  hidden: number;
  /** How many attempts the unit has had in this run. */
  count: number;
  again?: Conclusion["again"];
};

export type RunLog = {
  /** The keys of all units that were due at some time in the run. */
  everDue: ReadonlySet<string>;
  lastAttempts: ReadonlyMap<string, AttemptLog>;
  notes: string[];
  stopped?: Stopped;
};

export type Summary = Pick<TaskResult, "units" | "findings" | "problems" | "notes" | "progress"> & {
  /** How many units had their fix discarded. */
  discarded: number;
  failed: boolean;
};

/** The figures, problems and notes of a run that has ended. */
export async function summarise(run: RunContext, start: State, log: RunLog): Promise<Summary> {
  const { stopped } = log;
  const obstacle = await run.readiness.obstacleIfChecked();
  const problems = stopped?.failure ? [stopped.message] : [];
  const notes = stopped && !stopped.failure ? [stopped.message] : [];
  notes.push(...log.notes, ...run.readiness.projectChecks.notes, ...uncheckedNote(run));
  const backlog = describeBacklog(backlogOf(run.world));
  if (backlog && run.room.isLimited) notes.push(`${backlog} maxPending is ${run.services.instance.maxPending}.`);

  let rejected = 0;
  let disputed = 0;
  let discarded = 0;
  for (const [key, { ending, hidden }] of [...log.lastAttempts].sort(([a], [b]) => compare(a, b))) {
    if (ending.kind !== "left") rejected += hidden;
    if (ending.kind === "failed") problems.push(`${key} failed: ${ending.reason}`);
    if (ending.kind === "skipped") notes.push(`${key} was skipped: ${ending.reason}.`);
    if (ending.kind === "judged" && ending.discarded) discarded++;
    if (ending.kind === "judged") disputed += ending.disputed ?? 0;
  }
  if (run.foundNoVerify) {
    notes.push("No command to check a fix with was found, so findings are only reported. Set verify in the target.");
  }
  if (obstacle) problems.push(`Findings were only reported, because ${obstacle.why}: ${obstacle.detail}`);

  const units = countUnits(run, log);
  return {
    units,
    findings: countFindings(run, start, { rejected, disputed }),
    discarded,
    problems,
    notes,
    failed: units.failed > 0 || Boolean(stopped?.failure) || Boolean(obstacle?.failsRun),
    progress: run.world.memory.progress && progressOf(run.world),
  };
}

function countUnits({ scope }: RunContext, { everDue, lastAttempts }: RunLog): TaskResult["units"] {
  const endings = [...lastAttempts.values()].map(({ ending }) => ending.kind);
  const count = (kind: UnitEnding["kind"]): number => endings.filter((each) => each === kind).length;
  const ended = { judged: count("judged"), failed: count("failed"), skipped: count("skipped") };
  // A work list's item is no unit any more once it is done.
  const leftTheScope = [...lastAttempts.keys()].filter((key) => !scope.find(key)).length;
  return {
    inScope: scope.units.length + leftTheScope,
    changed: everDue.size,
    ...ended,
    left: everDue.size - ended.judged - ended.failed - ended.skipped,
  };
}

function countFindings(
  run: RunContext,
  start: State,
  unlisted: { rejected: number; disputed: number },
): TaskResult["findings"] {
  const before = findingsOf(start);
  const after = findingsOf(run.world);
  const beforeById = new Map(before.map((finding) => [finding.id, finding]));
  const idsAfter = new Set(after.map(({ id }) => id));
  const wasReportedAgain = ({ id, unit, fix }: StoredFinding): boolean => {
    const wasFixedAlready = fix && beforeById.get(id)?.fix;
    return beforeById.has(id) && run.judgedHash(unit) !== undefined && !wasFixedAlready;
  };
  const waits = ({ id, unit }: StoredFinding): boolean =>
    shortIdsOfWaiting(entryOf(run.world, unit)).includes(shortId(id));
  return {
    new: after.filter(({ id }) => !beforeById.has(id)).length,
    alreadyOpen: after.filter(wasReportedAgain).length,
    ...unlisted,
    resolved: before.filter((finding) => !idsAfter.has(finding.id) && !waits(finding)).length,
    open: after.filter(({ fix }) => !fix).length,
  };
}

/** Counted from the state and not from this run's attempts, so that an idle run's "none open" claims no more than it should. */
function uncheckedNote({ world, prepared, scope }: RunContext): string[] {
  const totals = new Map(Object.entries(prepared.unchecked));
  const add = ({ unchecked }: { unchecked?: Unchecked }): void => {
    if (!unchecked) return;
    for (const [what, count] of Object.entries(unchecked)) totals.set(what, (totals.get(what) ?? 0) + count);
  };
  add(scope);
  world.units.forEach(add);
  const parts = [...totals]
    .sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || compare(a, b))
    .map(([what, count]) => `${what} (${grouped(count)})`);
  return parts.length > 0 ? [`Not checked: ${parts.join("; ")}.`] : [];
}
