import type { StoredFinding } from "../../core/stored-finding.js";
import type { Entry, Evidence } from "../../state/entry.js";
import type { JudgingRecord } from "../../state/transitions/attempt.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import { pathOfKey, wholeFileKey } from "../../workspace/evidence.js";
import type { Attempt } from "./attempt-context.js";
import { findNotJudged } from "./find-changes.js";
import type { Judging } from "./judging.js";

/** What is to be remembered of a judging. `entry` is the unit's as it was before the attempt. */
export async function judgingRecord(
  attempt: Attempt,
  entry: Entry,
  judging: Judging,
  findings: readonly StoredFinding[],
): Promise<JudgingRecord> {
  const { run } = attempt;
  const { version, now, maxAge } = run.dueRules;
  const { hash, texts, unchecked, notes, hiddenBy, changes } = judging;
  const commit = await run.startCommit();
  // `maxAge` counts from the last time that the whole unit was judged.
  const keepsAge = changes !== undefined && maxAge !== Number.POSITIVE_INFINITY;
  const at = (keepsAge && entry.judged?.at) || now.toISOString();
  return {
    hash,
    texts,
    judged: { version, at, commit },
    notJudged: commit ? await findNotJudged(attempt, judging, commit) : undefined,
    paid: (judging.paid && !run.services.instance.traits.judgeTakesFocus) || undefined,
    evidence: await evidenceOf(attempt, entry, judging),
    unchecked,
    notes,
    findings,
    hiddenBy,
  };
}

async function evidenceOf({ run, unit }: Attempt, entry: Entry, judging: Judging): Promise<Evidence | undefined> {
  if (run.dueRules.ownsStaleness) return undefined;
  const ownFile = run.scope.fileOf(unit);
  // The unit's own file is covered by its hash, and the `context` files by the task's version.
  const isCovered = (key: EvidenceKey): boolean =>
    (ownFile !== undefined && pathOfKey(key) === ownFile) || run.contextFiles.evidenceKeys.has(wholeFileKey(key));
  const keys = new Set(judging.evidenceKeys.filter((key) => !isCovered(key)));
  const seen = await run.hooks.evidence.collect(judging.files, keys);
  // The parts that were not judged again still rest on what was seen for them.
  const previous = judging.changes?.previous;
  return previous && entry.evidence ? run.hooks.evidence.merge(entry.evidence, seen, judging.files, previous) : seen;
}
