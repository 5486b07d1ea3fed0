import { unmasked } from "../../core/credentials/masks.js";
import { hash } from "../../core/hash.js";
import { allFromRoot } from "../../core/paths.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { maskPatches } from "../../diff/mask-patches.js";
import { diffHash, pathsOf } from "../../diff/patch.js";
import { shift } from "../../diff/spans.js";
import { applySplices } from "../../diff/splices.js";
import type { FixRecord } from "../../state/entry.js";
import { maskChanges } from "../../state/mask-changes.js";
import type { Step, UnitUpdate } from "../../state/step.js";
import { needsOf, unitUpdate } from "../../state/step.js";
import { addFix, recordDeletion, recordJudging } from "../../state/transitions/attempt.js";
import { followOwnChange } from "../../state/transitions/fixes.js";
import { unfixedFindings } from "../../state/waiting.js";
import { entryOf } from "../../state/world.js";
import { pathRead } from "../../workspace/evidence.js";
import { whyDue } from "../select/why-due.js";
import type { Attempt } from "./attempt-context.js";
import type { KeptFix } from "./fix.js";
import type { Judging } from "./judging.js";
import { judgingRecord } from "./judging-record.js";
import type { Proposal } from "./proposal.js";
import type { Judged } from "./reach-verdict.js";
import type { Setbacks } from "./setbacks.js";
import { toStoredFindings } from "./to-stored-findings.js";

/** The step that records a kept fix, with the unit's last judging and its findings that are still open. */
export async function stepForKeptFix(
  attempt: Attempt,
  verdict: Judged,
  kept: KeptFix,
  setbacks: Setbacks,
): Promise<{ step: Step; judging: Judging; stillOpen: StoredFinding[] }> {
  const { run, unit } = attempt;
  const { proposal, fixed } = kept;
  const first = verdict.judging;
  // A second look adds to what the first judging saw, and never replaces it.
  const last: Judging = {
    ...(kept.judging ?? { ...first, hash: "deleted" }),
    changes: first.changes,
    paid: first.paid,
    evidenceKeys: [...(first.paid ? first.evidenceKeys : []), ...(kept.judging ?? first).evidenceKeys],
  };
  const record: FixRecord = {
    id: hash(`${unit.key}\0${diffHash(proposal.patches)}`),
    order: run.nextFixOrder,
    findings: fixed.map(({ id }) => id),
    before: first.hash,
    after: last.hash,
    patches: await maskPatches(proposal.patches, proposal.before),
  };
  const fix = {
    files: allFromRoot(run.services.instance.root, pathsOf(proposal)),
    fixedAt: run.dueRules.now.toISOString(),
    fragment: last.hash,
  };
  const stillOpen = withSetbacks(openAfterFix(attempt, verdict, kept), setbacks);
  const maskedIfAny = (text?: string): string | undefined => text && run.services.secrets.mask(text);
  const withFix = fixed.map((finding) => ({
    ...finding,
    replacement: maskedIfAny(replacementMade(finding, proposal, first.fileText)),
    fix: { ...fix, proof: proposal.proofs?.get(finding.id) },
    notFixed: undefined,
  }));

  const after = await judgingRecord(attempt, verdict.entry, last, [...stillOpen, ...withFix]);
  // The judging that was resumed has left its evidence in the entry.
  if (verdict.resumed && verdict.entry.evidence) after.evidence = { ...after.evidence, ...verdict.entry.evidence };
  const { hash: hashBefore, texts, hiddenBy } = first;
  let entry = recordJudging(verdict.entry, { ...after, hash: hashBefore, texts, hiddenBy, findings: verdict.findings });
  entry = followOwnChange(entry, first.hash, last.hash);
  entry = addFix(recordJudging(entry, after), record, proposal.edits);
  if (!kept.judging) entry = recordDeletion(entry);

  const readByFix = proposal.parts.flatMap(({ call }) => [...(call?.view.evidenceKeys ?? [])]);
  const pathsRead = [...new Set([...first.evidenceKeys, ...readByFix, ...last.evidenceKeys])].map(pathRead);
  const needed = [...pathsOf(proposal), ...pathsRead, run.scope.fileOf(unit)].filter((path) => path !== undefined);
  const rules = [...new Set(fixed.map(({ ruleId }) => ruleId))].sort();
  const step: Step = {
    changes: await maskChanges(await proposal.after.changesSince(proposal.before), proposal.before),
    needs: needsOf(proposal.before, needed),
    units: [unitUpdate(run.world, unit.key, entry), ...(await updatesOfOtherUnits(attempt, kept))],
    commit: { kind: "fix", id: record.id, unit: unit.key, rules },
  };
  return { step, judging: last, stillOpen };
}

/** Leaves out the findings that were disputed, and says of the others why they are not fixed. */
export function withSetbacks(
  findings: readonly StoredFinding[],
  { disputed, notFixed, postponed }: Setbacks,
): StoredFinding[] {
  return findings
    .filter(({ id }) => !disputed.has(id))
    .map((finding) => {
      if (!notFixed.has(finding.id)) return finding;
      // An edit that stays with its finding is tried again by a later attempt.
      const replacement = postponed.has(finding.id) ? finding.replacement : undefined;
      return { ...finding, replacement, notFixed: notFixed.get(finding.id) };
    });
}

/** What the second look found, and the earlier findings that it did not report although they are not fixed. */
function openAfterFix(attempt: Attempt, verdict: Judged, { judging, fixed, leftOver }: KeptFix): StoredFinding[] {
  const earlier = [...verdict.findings, ...leftOver];
  const fixedIds = new Set(fixed.map(({ id }) => id));
  const reported = judging ? toStoredFindings(attempt, verdict.entry, judging, earlier).findings : [];
  const found = reported.filter(({ id }) => !fixedIds.has(id));
  const foundIds = new Set(found.map(({ id }) => id));
  return [...found, ...earlier.filter(({ id }) => !fixedIds.has(id) && !foundIds.has(id))];
}

/** What the fix made of a finding's quote, if it changed nothing else for it. With that it can be made again for free. */
function replacementMade(finding: StoredFinding, { parts }: Proposal, text: string): string | undefined {
  const part = parts.find(({ findings }) => findings.includes(finding));
  if (!part?.isExact || part.findings.length > 1 || !finding.quote) return undefined;
  const quote = unmasked(finding.quote, text);
  const start = text.indexOf(quote);
  const end = start + quote.length;
  const isOnlyThere = start >= 0 && start === text.lastIndexOf(quote);
  if (!isOnlyThere || part.splices.some((splice) => splice.start < start || splice.end > end)) return undefined;
  return applySplices(
    quote,
    part.splices.map((splice) => ({ ...splice, ...shift(splice, -start) })),
  );
}

/**
 * What reviewers said of other units has to outlive the change that the fix makes to their hashes. And where a model has
 * judged such a unit's new text, and the unit was not due anyway, that judging is recorded so that it is not paid for again.
 */
async function updatesOfOtherUnits(attempt: Attempt, { otherUnits }: KeptFix): Promise<UnitUpdate[]> {
  const { run } = attempt;
  const updates: UnitUpdate[] = [];
  for (const { unit, from, to, judging } of otherUnits) {
    const stored = entryOf(run.world, unit.key);
    let entry = stored.decisions || stored.dismissals ? followOwnChange(stored, from, to) : stored;
    const reason = whyDue(from, stored, run.dueRules);
    const wasUpToDate =
      (reason === undefined || reason === "evidence") && stored.baseline === from && !stored.unfinishedFix;
    if (judging?.paid && wasUpToDate) {
      const forUnit = { ...attempt, unit };
      const { findings } = toStoredFindings(forUnit, entry, judging, unfixedFindings(entry));
      entry = recordJudging(entry, await judgingRecord(forUnit, entry, judging, findings));
    }
    if (entry !== stored) updates.push(unitUpdate(run.world, unit.key, entry));
  }
  return updates;
}
