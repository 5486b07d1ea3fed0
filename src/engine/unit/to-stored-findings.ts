import type { StoredFinding } from "../../core/stored-finding.js";
import { decisionCovers, decisionHolds, resembles } from "../../state/decisions.js";
import type { Entry } from "../../state/entry.js";
import { matchFindings } from "../../state/finding-identity.js";
import { UNDONE_MESSAGE } from "../../state/transitions/reconcile.js";
import type { Attempt } from "./attempt-context.js";
import type { Judging } from "./judging.js";
import type { JudgedFinding } from "./parse-findings.js";

/** Turns a judging's findings into those to store. One that is the same as an `earlier` one keeps its id and its date. */
export function toStoredFindings(
  { run, unit, reason }: Attempt,
  entry: Entry,
  judging: Judging,
  earlier: readonly StoredFinding[],
): { findings: StoredFinding[]; reported: Map<string, JudgedFinding> } {
  const { instance, now, secrets } = run.services;
  // A dismissed finding that returns in other words is still the one whose fix was not wanted.
  const dismissed = entry.dismissals?.map(({ finding }) => finding) ?? [];
  const matches = matchFindings(judging.findings, [...earlier, ...dismissed], judging.texts);
  const expired = entry.decisions?.filter((decision) => !decisionHolds(decision, judging)) ?? [];

  const findings: StoredFinding[] = [];
  const reported = new Map<string, JudgedFinding>();
  const carried = new Map(judging.changes?.carried.map((finding) => [finding.id, finding]));
  for (const judged of judging.findings) {
    const match = matches.get(judged);
    const { fingerprint, id, discriminator } = match ?? judged;
    const previousDecision =
      expired.findLast((decision) => decision.finding === id || decisionCovers(decision, judged, judging.texts)) ??
      expired.findLast((decision) => resembles(decision, judged, judging.texts));
    const replacement = onlyReplacement(judged, judging.fileText);
    // Where the judge was not asked about it, or nothing has changed, no fix is tried again.
    const unchanged = reason === "waited" ? match : carried.get(id);
    reported.set(id, judged);
    findings.push({
      fingerprint,
      id,
      task: instance.name,
      unit: unit.key,
      ruleId: judged.ruleId,
      discriminator,
      detail: judged.detail,
      fragment: judging.hash,
      path: unit.path,
      quote: judged.quote && secrets.mask(judged.quote),
      line: judged.line,
      replacement: replacement && secrets.mask(replacement),
      reportedAt: match?.reportedAt ?? now.toISOString(),
      previousDecision: previousDecision && { reason: previousDecision.reason },
      notFixed: entry.undone?.includes(id) ? UNDONE_MESSAGE : unchanged?.notFixed,
    });
  }
  return { findings, reported };
}

/** A replacement is stored only where it and the quote say the whole edit. */
function onlyReplacement({ edits: [edit, another], quote }: JudgedFinding, fileText: string): string | undefined {
  if (!edit || another || edit.quote !== quote) return undefined;
  return fileText.indexOf(quote) === fileText.lastIndexOf(quote) ? edit.replacement : undefined;
}
