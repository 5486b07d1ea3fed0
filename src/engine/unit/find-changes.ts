import { isDeepStrictEqual } from "node:util";
import type { Focus } from "../../api/default-hook-input.js";
import { Stopped } from "../../core/errors.js";
import { findQuote, isWholeWords } from "../../core/find-quote.js";
import { isRecord } from "../../core/is-record.js";
import type { LineRange } from "../../core/line-range.js";
import { fromRoot } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { changedLines, isWithin, linesOfSpans, passagesAround, shareOf } from "../../diff/passages.js";
import type { Instance } from "../../instance/instance.js";
import { keptFromModel } from "../../instance/secret-files.js";
import { dismissalHolds } from "../../state/decisions.js";
import type { Entry } from "../../state/entry.js";
import { unfixedFindings } from "../../state/waiting.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import { pathOfKey } from "../../workspace/evidence.js";
import type { RunContext } from "../run-context.js";
import { isTooOld } from "../select/why-due.js";
import type { Attempt } from "./attempt-context.js";
import type { Changes, Judging } from "./judging.js";

/** Above this share of a unit's text, sending passages saves too little to be worth what the judge then misses. */
const MOSTLY_CHANGED = 0.6;
const NEIGHBOURING_LINES = 2;
const MOST_RANGES_NOT_JUDGED = 50;
/** No text has a line 0. This says that the texts differ, but in nothing that the judge is shown. */
const NO_LINES: LineRange[] = [[0, 0]];

export function judgesChanges({ judges, traits }: Instance): boolean {
  return judges === "changes" && traits.judgeTakesFocus;
}

/** The main text of a payload, which the default judge shows as it is. */
export function contentOf(payload: unknown): string | undefined {
  if (typeof payload === "string") return payload;
  return isRecord(payload) && typeof payload.content === "string" ? payload.content : undefined;
}

/** What has changed in a unit and in its evidence since it was last judged. Undefined if it has to be judged whole. */
export async function findChanges(
  attempt: Attempt,
  entry: Entry,
  now: { files: Snapshot; hash: string; payload: unknown; readByPayload: Iterable<EvidenceKey> },
): Promise<Changes | undefined> {
  const { run, unit } = attempt;
  const content = contentOf(now.payload);
  if (content === undefined || !judgesChanges(run.services.instance) || !lastJudgingCounts(run, entry))
    return undefined;
  const previous = await run.previousFiles(entry);
  if (!previous) return undefined;
  // Without `notJudged`, the commit must hold the very text that was judged.
  if (!entry.notJudged && (await run.scope.hashOf(unit, previous)).hash !== entry.baseline) return undefined;
  const earlierPayload = await payloadAt(attempt, previous, "previous");
  const earlier = contentOf(earlierPayload);
  if (earlier === undefined || !isSameApartFromContent(earlierPayload, now.payload)) return undefined;
  const evidence = await evidenceToShow(run, entry, previous, now);
  if (!evidence) return undefined;

  const changed = now.hash === entry.baseline ? [] : changedLines(earlier, content, entry.notJudged);
  const lines = passagesAround(content, changed, NEIGHBOURING_LINES);
  if (shareOf(content, lines) > MOSTLY_CHANGED) return undefined;

  // A dismissal ends with any change to its unit, and its finding is then open again.
  const returning = (entry.dismissals ?? []).filter((dismissal) => !dismissalHolds(dismissal, now.hash));
  const earlierFindings = [...unfixedFindings(entry), ...returning.map(({ finding }) => finding)];
  // Only a reading of the whole unit can tell whether something is still missing.
  if (earlierFindings.some(({ quote }) => !quote)) return undefined;
  const standsOutsidePassages = ({ quote = "" }: StoredFinding): boolean => {
    const wasWholeWords = findQuote(earlier, quote).some((span) => isWholeWords(earlier, span));
    const spans = findQuote(content, quote).filter((span) => !wasWholeWords || isWholeWords(content, span));
    return linesOfSpans(content, spans).some((range) => !isWithin(lines, range));
  };
  // A change in the evidence can settle a finding anywhere, so the judge is then shown the whole unit.
  const carried = evidence.length > 0 ? [] : earlierFindings.filter(standsOutsidePassages);

  if (lines.length === 0 && evidence.length === 0) return { previous, carried };
  return { previous, carried, focus: { lines, evidence } };
}

/** The diffs of the evidence. Undefined if there is one that the model must not see, since it did not see that file before. */
async function evidenceToShow(
  { hooks, services }: RunContext,
  entry: Entry,
  previous: Snapshot,
  now: { files: Snapshot; readByPayload: Iterable<EvidenceKey> },
): Promise<Focus["evidence"]> {
  const changes = await hooks.evidence.changesIn(entry.evidence ?? {}, previous, now.files);
  // `payload` may have passed on only a part of what it read.
  const readByPayload = new Set([...now.readByPayload].map(pathOfKey));
  const isSecret = keptFromModel(services.instance);
  const shown = [];
  for (const change of changes ?? []) {
    const path = fromRoot(services.instance.root, change.path);
    if (path === undefined || readByPayload.has(change.path) || isSecret(change.path)) return undefined;
    shown.push({ path, diff: change.diff });
  }
  return changes && shown;
}

/** The lines of the payload at `commit` that differ from those which were judged: see `Entry.notJudged`. */
export async function findNotJudged(
  attempt: Attempt,
  judging: Judging,
  commit: string,
): Promise<LineRange[] | undefined> {
  const { run, unit } = attempt;
  if (judging.content === undefined || !judgesChanges(run.services.instance)) return undefined;
  // No commit holds an ignored file, so it is judged whole whenever it changes.
  if (run.scope.isIgnored(unit, judging.files)) return undefined;
  const committed = await run.services.pastCommits.filesAt(commit);
  if (!committed || (await run.scope.hashOf(unit, committed)).hash === judging.hash) return undefined;
  const content = contentOf(await payloadAt(attempt, committed, "committed"));
  if (content === undefined) return undefined;
  const ranges = changedLines(judging.content, content);
  if (ranges.length > MOST_RANGES_NOT_JUDGED) return undefined;
  return ranges.length > 0 ? ranges : NO_LINES;
}

/** Whether the last judging is still good for the parts that have not changed. */
function lastJudgingCounts({ dueRules, services }: RunContext, entry: Entry): boolean {
  const isOwedFixes = entry.unfinishedFix || (entry.reportedOnly && services.instance.writes.length > 0);
  // A fix that we dropped takes the baseline with it, though the judging was good.
  const wasJudged = entry.baseline !== undefined || entry.toFixAgain !== undefined;
  const isSameTask = entry.judged?.version === dueRules.version;
  return wasJudged && isSameTask && !isOwedFixes && !entry.dueAgain && !isTooOld(entry, dueRules);
}

/** Undefined if the unit had no payload there, as when its file did not exist. */
async function payloadAt({ cache, unit }: Attempt, files: Snapshot, label: string): Promise<unknown> {
  const { result } = await cache.call({ name: "payload", files, input: { unit }, label: `${unit.key}\0${label}` });
  if ("error" in result && result.error instanceof Stopped) throw result.error;
  return "value" in result ? result.value : undefined;
}

function isSameApartFromContent(a: unknown, b: unknown): boolean {
  return !isRecord(a) || !isRecord(b) || isDeepStrictEqual({ ...a, content: "" }, { ...b, content: "" });
}
