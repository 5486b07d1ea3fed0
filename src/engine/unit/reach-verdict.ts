import type { Unit } from "../../api/task.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { Entry } from "../../state/entry.js";
import { unfixedFindings } from "../../state/waiting.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import type { Attempt } from "./attempt-context.js";
import { chooseFixes } from "./choose-fixes.js";
import type { JudgeRequest } from "./judge.js";
import { asReported, judgeUnit } from "./judge.js";
import type { Judging } from "./judging.js";
import { findOutsideChange } from "./outside-change.js";
import type { JudgedFinding, OriginalFinding } from "./parse-findings.js";
import { toResume } from "./parse-findings.js";
import { toStoredFindings } from "./to-stored-findings.js";

/** What the attempt's own unit was found to have, and which of that is to be fixed. */
export type Judged = {
  kind: "judged";
  /** The unit's entry when it was judged. */
  entry: Entry;
  judging: Judging;
  /** The judging's findings, as they will be stored. */
  findings: StoredFinding[];
  toFix: StoredFinding[];
  /** Those whose fixes have no place in the pull request yet. */
  toFixLater: StoredFinding[];
  /** New findings that a second look has to confirm, if they get no fix. */
  toConfirm: StoredFinding[];
  /** Each finding as the judge reported it, by its id. */
  reported: ReadonlyMap<string, JudgedFinding>;
  /** The findings are those of an earlier run whose fix was cut short or which had to wait, and the judge was not asked. */
  resumed: boolean;
  /** True if `updateVerdict` may keep it after other units' fixes, as if this attempt had ended before those. */
  outlivesOtherFixes: boolean;
};

export type Verdict = Judged | { kind: "error"; error: unknown };

/** Judges the attempt's unit on the run's newest files. */
export async function reachVerdict(attempt: Attempt): Promise<Verdict> {
  const { run, unit, reason } = attempt;
  const { files } = run.world;
  const entry = entryOf(run.world, unit.key);
  try {
    const open = unfixedFindings(entry);
    const { hash } = await run.scope.hashOf(unit, files);
    const stored = hash === entry.baseline ? findingsToResume(attempt, entry) : undefined;
    const resumed = stored !== undefined;
    const known = stored ?? findingsInPassing(run, unit, hash);
    const judging = await judgeUnit(attempt, { unit, files, entry, open, known, mayJudgeChanges: true });
    const { findings, reported } = toStoredFindings(attempt, entry, judging, open);

    const outside = run.change && (await findOutsideChange(run.change, judging, findings, reported));
    const wanted = findings.filter(({ id }) => !outside?.has(id));
    const { toFix, toFixLater } = chooseFixes(attempt, entry, { judging, findings: wanted, reported });
    const { confirm, traits } = run.services.instance;
    const earlier = reason === "unfinished fix" && resumed ? [] : [...open, ...(judging.changes?.carried ?? [])];
    // A finding whose fix waits gets its second look together with that fix.
    const needNoLook = new Set(
      [...earlier.filter(({ id }) => !entry.waiting?.toFix?.[id]), ...toFixLater].map(({ id }) => id),
    );
    const toConfirm = confirm && traits.judgeTakesFocus ? wanted.filter(({ id }) => !needNoLook.has(id)) : [];
    // A verdict with nothing to fix changes no file, so it is good for the files that it saw. If those are outdated
    // already we judge again, unless the judge runs commands: the cache cannot help then, and nearly every unit would be
    // paid for twice.
    const outlivesOtherFixes = toFix.length === 0 && (run.world.files === files || judging.ranCommand);
    return {
      kind: "judged",
      entry,
      judging,
      findings,
      toFix,
      toFixLater,
      toConfirm,
      reported,
      resumed,
      outlivesOtherFixes,
    };
  } catch (error) {
    return { kind: "error", error };
  }
}

/** The verdict as it is if that is still good, and else a new one. Only hooks whose reads have changed run again. */
export async function updateVerdict(attempt: Attempt, verdict: Verdict): Promise<Verdict> {
  const { world } = attempt.run;
  const inPassing = attempt.run.judgingInPassing(attempt.unit.key);
  const isCurrent =
    verdict.kind === "judged" &&
    (!inPassing || inPassing.hash === verdict.judging.hash) &&
    // Another unit's fix may have moved this one's decisions on to a new hash.
    verdict.entry === entryOf(world, attempt.unit.key) &&
    (verdict.outlivesOtherFixes || verdict.judging.files === world.files);
  if (isCurrent) return verdict;
  const updated = await reachVerdict(attempt);
  // Other fixes have changed this verdict once, so it is checked again after any more.
  return updated.kind === "judged" ? { ...updated, outlivesOtherFixes: false } : updated;
}

export function needsFix(verdict: Verdict): boolean {
  return verdict.kind === "judged" && verdict.toFix.length > 0;
}

/** These findings as the judge returned them, which is how hooks get them. */
export function originalsOf({ reported }: Judged, findings: readonly StoredFinding[]): OriginalFinding[] {
  return findings.map(({ id }) => reported.get(id)?.original).filter((original) => original !== undefined);
}

function findingsToResume({ run, reason }: Attempt, entry: Entry): JudgeRequest["known"] {
  const paid = run.services.instance.traits.judgeTakesFocus || entry.paid === true;
  if (reason === "unfinished fix") return { findings: entry.unfinishedFix, paid };
  // A judge that costs nothing is asked again, since only the ids of its findings were kept.
  if (reason !== "waited" || !paid) return undefined;
  const findings = unfixedFindings(entry).flatMap((finding) => {
    const originals = entry.waiting?.toFix?.[finding.id] ?? [asReported(finding)];
    return originals.map((original) => ({ ...original, discriminator: finding.discriminator }));
  });
  return { findings, paid };
}

/** Another unit's fix may have changed this one, and has then paid for judging this very text. */
function findingsInPassing(run: RunContext, unit: Unit, hash: string): JudgeRequest["known"] {
  const judging = run.judgingInPassing(unit.key);
  if (judging?.hash !== hash) return undefined;
  return { findings: judging.findings.flatMap(toResume), paid: judging.paid, evidenceKeys: judging.evidenceKeys };
}
