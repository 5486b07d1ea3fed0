import type { StoredFinding } from "../../core/stored-finding.js";
import type { Entry } from "../../state/entry.js";
import { knownIn } from "../schedule/hold-back.js";
import type { Attempt } from "./attempt-context.js";
import type { Judging } from "./judging.js";
import type { JudgedFinding } from "./parse-findings.js";

/** `toFixLater` could be fixed too, but the pull request has no place for their fixes. */
export type ChosenFixes = { toFix: StoredFinding[]; toFixLater: StoredFinding[] };

type Found = { judging: Judging; findings: StoredFinding[]; reported: ReadonlyMap<string, JudgedFinding> };

/** Which of a judging's findings this attempt tries to fix. */
export function chooseFixes(attempt: Attempt, entry: Entry, found: Found): ChosenFixes {
  const { run, unit } = attempt;
  const mayFix = run.services.instance.writes.length > 0 && !run.scope.isIgnored(unit, run.startFiles);
  const fixable = mayFix ? fixableAmong(attempt, entry, found) : [];
  const { toFixAgain = [], newFaults = [], toRedo = [] } = entry;
  const needPlace = fixable.filter(({ id }) => !toFixAgain.includes(id));
  const places = run.room.reserveForFixes(unit.key, needPlace.length, entry);
  if (places === needPlace.length) return { toFix: fixable, toFixLater: [] };

  const wasKnown = knownIn(entry);
  const isOld = (finding: StoredFinding): number => Number(wasKnown(finding) && !newFaults.includes(finding.id));
  const needsConversation = ({ id }: StoredFinding): number => Number(!found.reported.get(id)?.edits.length);
  const isRedo = ({ id }: StoredFinding): number => Number(toRedo.includes(id));
  const ranked = needPlace.toSorted(
    (a, b) => isRedo(b) - isRedo(a) || isOld(a) - isOld(b) || needsConversation(a) - needsConversation(b),
  );
  const later = new Set(ranked.slice(places));
  return { toFix: fixable.filter((finding) => !later.has(finding)), toFixLater: [...later] };
}

function fixableAmong({ reason }: Attempt, entry: Entry, { judging, findings, reported }: Found): StoredFinding[] {
  const carried = new Map(judging.changes?.carried.map((finding) => [finding.id, finding]));
  const isWorthTrying = ({ id, notFixed }: StoredFinding): boolean => {
    if (entry.waiting?.toFix?.[id]) return true;
    // Nothing has changed but the room in the pull request, so a fix that has failed would fail again.
    if (reason === "waited") return !judging.paid && notFixed === undefined;
    return mayTryAgain(entry, carried.get(id));
  };
  return findings.filter(
    (finding) =>
      reported.get(finding.id)?.original.fixable !== false &&
      !entry.undone?.includes(finding.id) &&
      isWorthTrying(finding),
  );
}

/** A finding that the judge was not asked about is fixed only where that has not been tried and costs little. */
function mayTryAgain({ toFixAgain = [] }: Entry, carried: StoredFinding | undefined): boolean {
  if (!carried || toFixAgain.includes(carried.id)) return true;
  return carried.replacement !== undefined;
}
