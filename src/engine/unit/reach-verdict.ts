import type { OpenFinding } from "../../core/stored-finding.js";
import type { Entry } from "../../state/entry.js";
import { openFindings } from "../../state/entry.js";
import { entryOf } from "../../state/world.js";
import type { Attempt } from "./attempt-context.js";
import type { Judging } from "./judge.js";
import { judgeUnit } from "./judge.js";
import type { OriginalFinding } from "./parse-findings.js";
import { toOpenFindings } from "./to-stored-findings.js";

/** What the attempt's own unit was found to have, and which of that is to be fixed. */
export type Judged = {
  kind: "judged";
  /** The unit's entry when it was judged. */
  entry: Entry;
  judging: Judging;
  /** The judging's findings, as they will be stored. */
  findings: OpenFinding[];
  toFix: OpenFinding[];
  /** Each finding as the judge returned it, by its id. */
  originals: ReadonlyMap<string, OriginalFinding>;
  /** The findings are those of an earlier run whose fix was cut short, and the judge was not asked. */
  resumed: boolean;
  /** It need not be reached again after other units' fixes. It counts as having come before them. */
  final: boolean;
};

export type Verdict = Judged | { kind: "error"; error: unknown };

/** Judges the attempt's unit on the run's newest files. */
export async function reachVerdict(attempt: Attempt): Promise<Verdict> {
  const { run, unit, reason } = attempt;
  const { files } = run.world;
  const entry = entryOf(run.world, unit.key);
  try {
    const open = openFindings(entry);
    const resumed = reason === "unfinished fix" && (await run.scope.hashOf(unit, files)).hash === entry.baseline;
    const resumeFrom = resumed ? entry.unfinishedFix : undefined;
    const judging = await judgeUnit(attempt, { unit, files, entry, open, resumeFrom });
    const { findings, originals } = toOpenFindings(attempt, entry, judging, open);

    const isFixable = ({ id }: OpenFinding): boolean =>
      originals.get(id)?.fixable !== false && !entry.undone?.includes(id);
    const toFix = run.services.instance.writes.length > 0 ? findings.filter(isFixable) : [];
    // No result of a judge that runs commands can be reused, so it would be paid twice for nearly every unit.
    const final = toFix.length === 0 && (judging.ranCommand || run.world.files === files);
    return { kind: "judged", entry, judging, findings, toFix, originals, resumed, final };
  } catch (error) {
    return { kind: "error", error };
  }
}

/** The verdict as it is if that is still good, and else a new one. Only hooks whose reads have changed run again. */
export async function updateVerdict(attempt: Attempt, verdict: Verdict): Promise<Verdict> {
  const { world } = attempt.run;
  const isCurrent =
    verdict.kind === "judged" &&
    // Another unit's fix may have moved this one's decisions on to a new hash.
    verdict.entry === entryOf(world, attempt.unit.key) &&
    (verdict.final || verdict.judging.files === world.files);
  return isCurrent ? verdict : reachVerdict(attempt);
}

export function needsFix(verdict: Verdict): boolean {
  return verdict.kind === "judged" && verdict.toFix.length > 0;
}

/** These findings as the judge returned them, which is how hooks get them. */
export function originalsOf({ originals }: Judged, findings: readonly OpenFinding[]): OriginalFinding[] {
  return findings.map(({ id }) => originals.get(id)).filter((original) => original !== undefined);
}
