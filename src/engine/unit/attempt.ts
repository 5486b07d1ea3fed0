import type { Conclusion, TurnResult } from "../../api/task.js";
import { messageOf, SkipUnit, Stopped } from "../../core/errors.js";
import { hash } from "../../core/hash.js";
import type { OpenFinding } from "../../core/open-finding.js";
import { fromRoot } from "../../core/paths.js";
import { redactData } from "../../core/redact.js";
import type { DueReason, UnitEnding } from "../../core/run-result.js";
import type { Snapshot } from "../../core/snapshot.js";
import { diffHash } from "../../diff/patch.js";
import { followOwnChange } from "../../state/decisions.js";
import { remember } from "../../state/edit-history.js";
import type { Entry, FixRecord } from "../../state/entry.js";
import { needsOf, type Step, unitUpdate } from "../../state/world.js";
import { pathRead } from "../../workspace/evidence.js";
import type { Turn } from "../run.js";
import { fixUnit, type Kept } from "./fix.js";
import { type Judging, judgeUnit } from "./judge.js";
import { recordJudging, type Tracked, track } from "./record.js";

/** How a turn ended. With no step, its unit stays due as it was. */
export type Played = {
  step?: Step;
  ending: UnitEnding;
  stopped?: Stopped;
  judging?: Judging;
  /** Missing where the turn was cut short, or reviewers have hidden all that it found. */
  result?: TurnResult;
  again?: Conclusion["again"];
  /** The step changes the task's bookkeeping. */
  keptBooks?: boolean;
};

export type Judged = { entry: Entry; judging: Judging; tracked: Tracked[]; wanted: Tracked[]; resumed: boolean };

/** The first half of a turn. */
export async function judgeTurn(turn: Turn, reason: DueReason, files: Snapshot): Promise<Judged> {
  const { run, unit } = turn;
  const entry = run.world.units.get(unit.key) ?? {};
  const open = entry.findings?.filter(({ fix }) => !fix) ?? [];
  const resumed = reason === "unfinished fix" && (await run.scope.hashOf(unit, files)).hash === entry.baseline;
  const judging = await judgeUnit(turn, { unit, files, entry, open, known: resumed ? entry.unfixed : undefined });
  const tracked = track(run, unit, entry, judging, open);
  const fixable = ({ finding, raw }: Tracked): boolean => raw.fixable !== false && !entry.undone?.includes(finding.id);
  return {
    entry,
    judging,
    tracked,
    wanted: run.services.instance.writes.length > 0 ? tracked.filter(fixable) : [],
    resumed,
  };
}

/** A whole turn on the newest files, as plain serial code. Hooks that a rehearsal has called are not called again. */
export async function playTurn(turn: Turn, reason: DueReason, rehearsed?: Judged): Promise<Played> {
  const { run, unit } = turn;
  const file = run.scope.fileOf(unit);
  if (file !== undefined && run.untouched.kind(file) && !run.world.files.kind(file)) {
    // The next run's upkeep sees to its entry, which may be needed to follow a rename.
    return {
      step: { changes: [], needs: {}, units: [] },
      ending: { kind: "skipped", reason: "a fix removed its file" },
    };
  }
  let judged: Judged;
  try {
    judged = rehearsed ?? (await judgeTurn(turn, reason, run.world.files));
  } catch (error) {
    return afterError(turn, run.world.units.get(unit.key) ?? {}, error);
  }
  const { entry, judging, tracked, wanted } = judged;
  const unfixed = async (why?: string): Promise<Entry> => {
    const findings = tracked.map((each) => (wanted.includes(each) ? { ...each.finding, notFixed: why } : each.finding));
    const next = await recordJudging(run, unit, entry, judging, findings);
    return judged.resumed ? { ...next, judged: entry.judged, evidence: entry.evidence } : next;
  };
  const postponed = async (why: string): Promise<Entry> => {
    const raws = redactData(
      tracked.map(({ raw }) => ({ ...raw })),
      run.services.redact,
    );
    return { ...(await unfixed(why)), unfixed: raws, redo: entry.redo, failure: entry.failure };
  };
  const reported = (next: Entry, discarded?: string): Played => ({
    step: stepFor(turn, next),
    ending: { kind: "judged", open: tracked.length, fixed: 0, discarded },
    judging,
  });

  const findings = tracked.map(({ raw }) => raw);
  if (wanted.length === 0) {
    const kind = findings.length > 0 ? "reported" : judging.hidden.length === 0 && "clean";
    const reportedOnly = run.services.instance.writes.length === 0 && findings.some(({ fixable }) => fixable !== false);
    return {
      ...reported({ ...(await unfixed()), reportedOnly: reportedOnly || undefined }),
      result: kind ? { kind, findings } : undefined,
    };
  }
  try {
    const noFixes = await run.whyNoFixes(unit);
    if (noFixes) return reported(await postponed(`No fix was tried, because ${noFixes.why}.`));
    const fix = await fixUnit(turn, { ...judged, verifying: true });
    if (fix.kind === "kept") return { ...(await keep(turn, judged, fix)), result: { kind: "fixed", findings } };
    const played =
      fix.kind === "declined"
        ? reported(await unfixed(fix.reason))
        : reported(await unfixed(`The fix was discarded. ${fix.reason}`), fix.reason);
    return { ...played, result: { ...fix, findings } };
  } catch (error) {
    const why = run.services.redact(messageOf(error));
    if (error instanceof SkipUnit)
      return { ...(await afterError(turn, await unfixed(`No fix was tried, because ${why}.`), error)), judging };
    const next = await postponed(`The fix was cut short, and the next run resumes it. ${why}`);
    return error instanceof Stopped
      ? { ...reported(next), stopped: error }
      : { ...(await afterError(turn, next, error)), judging };
  }
}

function stepFor({ run, unit }: Turn, next: Entry): Step {
  const file = run.scope.fileOf(unit);
  // A clean verdict stands whatever happens to the file, since the baseline says which text it was about.
  const paths = file !== undefined && next.findings?.some(({ fix }) => !fix) ? [file] : [];
  return { changes: [], needs: needsOf(run.world.files, paths), units: [unitUpdate(run.world, unit.key, next)] };
}

export async function afterError(turn: Turn, entry: Entry, error: unknown): Promise<Played> {
  if (error instanceof Stopped) return { ending: { kind: "left" }, stopped: error };
  const { run, unit } = turn;
  const reason = run.services.redact(messageOf(error));
  const on = { hash: (await run.scope.hashOf(unit, run.world.files)).hash, task: run.today.version };
  if (error instanceof SkipUnit) {
    return {
      step: stepFor(turn, { ...entry, failure: undefined, skipped: { ...on, reason } }),
      ending: { kind: "skipped", reason },
    };
  }
  const again = entry.failure?.hash === on.hash && entry.failure.task === on.task;
  const failure = { ...on, count: (again ? (entry.failure?.count ?? 0) : 0) + 1, at: run.today.now.toISOString() };
  return { step: stepFor(turn, { ...entry, failure }), ending: { kind: "failed", reason } };
}

async function keep(turn: Turn, { entry, judging: first, tracked }: Judged, kept: Kept): Promise<Played> {
  const { run, unit } = turn;
  const { proposal, gone, judging } = kept;
  const { root } = run.services.instance;
  const paths = proposal.patches.map(({ path }) => path);
  const after = judging?.hash ?? "deleted";
  const fix = {
    files: paths.flatMap((path) => fromRoot(root, path) ?? []),
    fixedAt: run.today.now.toISOString(),
    fragment: after,
  };
  const record: FixRecord = {
    id: hash(`${unit.key}\0${diffHash(proposal.patches)}`),
    order: run.nextOrder,
    findings: gone.map(({ id }) => id),
    before: first.hash,
    after,
    patches: proposal.patches,
  };

  const earlier = tracked.map(({ finding }) => finding);
  const found = judging ? track(run, unit, entry, judging, earlier).map(({ finding }) => finding) : [];
  const overlooked = earlier.filter((finding) => !gone.includes(finding) && !found.some(({ id }) => id === finding.id));
  const fixed = gone.map((finding): OpenFinding => ({ ...finding, fix, notFixed: undefined }));
  const followed = followOwnChange(await recordJudging(run, unit, entry, first, earlier), first.hash, after);
  const last = judging ?? { ...first, hash: after };
  const next = await recordJudging(run, unit, followed, last, [...found, ...overlooked, ...fixed]);
  next.fixes = [...(next.fixes ?? []), record];
  next.traces = remember(entry.traces ?? [], proposal.traces);
  // A deleted unit is gone by the next run, which then has nothing to tidy.
  const own = judging
    ? next
    : {
        decisions: next.decisions,
        findings: next.findings?.filter((each) => each.fix),
        fixes: next.fixes,
        traces: next.traces,
      };

  const others = kept.others.flatMap(({ key, from, to }) => {
    const other = run.world.units.get(key);
    return other?.decisions || other?.dismissals ? [unitUpdate(run.world, key, followOwnChange(other, from, to))] : [];
  });
  const read = [...first.questions, ...kept.questions, ...last.questions].flatMap(
    (question) => pathRead(question) ?? [],
  );
  const step: Step = {
    changes: await proposal.after.changesSince(proposal.before),
    needs: needsOf(proposal.before, [...paths, ...read, ...[run.scope.fileOf(unit) ?? []].flat()]),
    units: [unitUpdate(run.world, unit.key, own), ...others],
    commit: {
      kind: "fix",
      id: record.id,
      unit: unit.key,
      rules: [...new Set(gone.map(({ ruleId }) => ruleId))].sort(),
    },
  };
  return {
    step,
    ending: { kind: "judged", open: found.length + overlooked.length, fixed: gone.length },
    judging: last,
  };
}
