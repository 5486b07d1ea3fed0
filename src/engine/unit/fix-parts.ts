import { findQuote } from "../../core/find-quote.js";
import type { Change } from "../../core/snapshot.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { overlaps, touches } from "../../diff/spans.js";
import type { Splice } from "../../diff/splices.js";
import { conflict, splicesBetween } from "../../diff/splices.js";
import type { Entry } from "../../state/entry.js";
import type { HookCall } from "../hooks/hook-call.js";
import type { Attempt } from "./attempt-context.js";
import { takesEdits } from "./judge.js";
import { isExactJudging } from "./judging.js";
import type { Edit } from "./parse-findings.js";
import { placeEarlierEdit, placeEdit } from "./place-edit.js";
import type { Judged } from "./reach-verdict.js";

/** A piece of a fix that is kept or dropped as one. */
export type Part = {
  /** What it is meant to fix. */
  findings: StoredFinding[];
  /** Its changes to the text of the unit's file. */
  splices: Splice[];
  /** The rest of its changes. Only the result of a `fix` hook that could not be divided has any. */
  otherChanges: Change[];
  /** What it tried to change and no fix may, each as the reason. */
  forbiddenChanges: string[];
  /** The call of `fix` that made it. Without one it is an edit, which came with its finding. */
  call?: HookCall;
  /** True where each of its changes is known to be for its findings, so that it can be taken back alone. */
  isExact: boolean;
  /** It has passed a second look in an earlier run. */
  wasChecked?: boolean;
};

/** A part for each place at which an edit applies, and the findings that have no edit which can be placed. */
export function partsFromEdits(
  { run, unit }: Attempt,
  verdict: Judged,
): { parts: Part[]; withoutEdit: StoredFinding[] } {
  if (!takesEdits(run, unit)) return { parts: [], withoutEdit: verdict.toFix };
  const { judging, entry, reported } = verdict;
  const carried = new Set(judging.changes?.carried.map(({ id }) => id));
  const parts: Part[] = [];
  const withoutEdit: StoredFinding[] = [];
  for (const finding of verdict.toFix) {
    const given = reported.get(finding.id)?.edits ?? [];
    const checked = checkedEditOf(entry, finding.id, given, carried.has(finding.id));
    const earlier = checked ?? (carried.has(finding.id) ? given[0] : undefined);
    const again = earlier ? placeEarlierEdit(earlier, judging) : [];
    const placed =
      again.length > 0 || carried.has(finding.id) ? again : given.flatMap((edit) => placeEdit(edit, judging));
    if (placed.length === 0) withoutEdit.push(finding);
    const wasChecked = checked !== undefined && again.length > 0;
    for (const splices of placed) {
      parts.push({ findings: [finding], splices, otherChanges: [], forbiddenChanges: [], isExact: true, wasChecked });
    }
  }
  return { parts, withoutEdit };
}

/** The edit of a fix that we dropped when the base moved, unless there is a reason to think that it is outdated. */
function checkedEditOf(entry: Entry, id: string, given: readonly Edit[], isCarried: boolean): Edit | undefined {
  const dropped = entry.toFixAgain?.includes(id) ? entry.findings?.find((each) => each.id === id) : undefined;
  if (!dropped?.quote || dropped.replacement === undefined) return undefined;
  const { quote, replacement } = dropped;
  const isRepeated =
    given.length > 0 && given.every((edit) => edit.quote === quote && edit.replacement === replacement);
  // What is right may depend on other files, which the base may have changed too.
  const restsOnOwnText = given.length === 0 && Object.keys(entry.evidence ?? {}).length === 0;
  return isCarried || isRepeated || restsOnOwnText ? { quote, replacement } : undefined;
}

/** What a call of `fix` changed. It is divided by finding if each of its changes touches a finding's quote. */
export async function partsFromFix(
  { run, unit }: Attempt,
  { judging }: Judged,
  findings: StoredFinding[],
  call: HookCall,
): Promise<Part[]> {
  const file = run.scope.fileOf(unit);
  const changes = await call.view.changes();
  const { forbiddenChanges } = call.view;
  const whole = { findings, splices: [], otherChanges: changes, forbiddenChanges, call, isExact: false };
  const own = changes.find(({ path }) => path === file);
  if (!takesEdits(run, unit) || typeof own?.content !== "string" || own.mode || judging.fileText === "") return [whole];

  const splices = splicesBetween(judging.fileText, own.content);
  const otherChanges = changes.filter((change) => change !== own);
  if (otherChanges.length > 0 || forbiddenChanges.length > 0) return [{ ...whole, splices, otherChanges }];
  const quoted = findings.map((finding) => ({ finding, spans: findQuote(judging.fileText, finding.quote ?? "") }));
  const touchedBy = (splice: Splice): StoredFinding[] => {
    const meeting = (meets: typeof touches): StoredFinding[] =>
      quoted.filter(({ spans }) => spans.some((span) => meets(span, splice))).map(({ finding }) => finding);
    const overlapped = meeting(overlaps);
    return overlapped.length > 0 ? overlapped : meeting(touches);
  };
  const parts = splices.map((splice) => ({
    ...whole,
    findings: touchedBy(splice),
    splices: [splice],
    otherChanges: [],
    isExact: true,
  }));
  if (parts.every((part) => part.findings.length > 0)) return joinByFinding(parts);
  const undivided = { ...whole, splices, otherChanges: [], isExact: true };
  // Where code is the judge, it can tell that a finding has gone though no change touched its quote.
  if (isExactJudging(run.services.instance, judging)) return [undivided];
  // A change elsewhere may be the other half of any of them, as where words were moved.
  const candidates = quoted.filter(
    ({ finding, spans }) => spans.length === 0 || parts.some((part) => part.findings.includes(finding)),
  );
  const bound = candidates.map(({ finding }) => finding);
  return [{ ...undivided, findings: bound.length > 0 ? bound : findings }];
}

/** Joins the parts that share a finding, since a finding is either fixed or not. */
export function joinByFinding(parts: readonly Part[]): Part[] {
  const partOf = new Map<StoredFinding, Part>();
  const joined = new Set<Part>();
  for (const part of parts) {
    const earlier = [...new Set(part.findings.map((finding) => partOf.get(finding)))].filter(
      (each) => each !== undefined,
    );
    const all = [...earlier, part];
    const together: Part = {
      ...part,
      findings: [...new Set(all.flatMap(({ findings }) => findings))],
      splices: all.flatMap(({ splices }) => splices),
    };
    for (const each of earlier) joined.delete(each);
    joined.add(together);
    for (const finding of together.findings) partOf.set(finding, together);
  }
  return [...joined];
}

/** Of two parts that change the same words the first is kept, or both as one if they make the very same change. */
export function withoutConflicts(parts: readonly Part[]): { kept: Part[]; conflicting: Part[] } {
  const byChange = new Map<string, Part>();
  const taken: Splice[] = [];
  const conflicting: Part[] = [];
  for (const part of parts) {
    const change = JSON.stringify([part.splices, part.otherChanges.length]);
    const same = byChange.get(change);
    if (same) {
      byChange.set(change, { ...same, findings: [...new Set([...same.findings, ...part.findings])] });
    } else if (part.splices.some((splice) => taken.some((other) => conflict(splice, other)))) {
      conflicting.push(part);
    } else {
      byChange.set(change, part);
      taken.push(...part.splices);
    }
  }
  return { kept: [...byChange.values()], conflicting };
}
