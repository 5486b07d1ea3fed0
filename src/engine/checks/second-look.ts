import type { Unit } from "../../api/task.js";
import { SkipUnit } from "../../core/errors.js";
import { findQuote, overlap } from "../../core/find-quote.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { collapse } from "../../core/text.js";
import { ownersOf } from "../../diff/claims.js";
import { diffHash, locateHunks, pathsOf } from "../../diff/patch.js";
import { fixedFindings, openFindings } from "../../state/entry.js";
import type { FindingIdentity } from "../../state/finding-identity.js";
import { matchFindings } from "../../state/finding-identity.js";
import { entryOf } from "../../state/world.js";
import type { RunContext } from "../run-context.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { JudgeRequest, Judging } from "../unit/judge.js";
import { judgeUnit } from "../unit/judge.js";
import type { JudgedFinding } from "../unit/parse-findings.js";
import type { Proposal, Refusal } from "../unit/proposal.js";
import type { Judged } from "../unit/reach-verdict.js";

export type SecondLook = {
  /** The unit as judged after the fix. Undefined if the fix deleted it. */
  judging?: Judging;
  /** The findings that the fix has made go away. */
  fixed: StoredFinding[];
  /** The other units whose hash the fix changes. */
  otherUnits: { key: string; from: string; to: string }[];
};

type EarlierFinding = FindingIdentity & { detail: string };

/** The last check of a fix. Judged again, its unit must be better, and no other unit that it touches may be worse. */
export async function takeSecondLook(
  attempt: Attempt,
  verdict: Judged,
  proposal: Proposal,
): Promise<SecondLook | Refusal> {
  const { run, unit } = attempt;
  const { entry, findings, judging: first } = verdict;
  let judging: Judging | undefined;
  try {
    judging = await judgeAfterFix(attempt, proposal, { unit, entry, open: findings }, first.hash);
  } catch (error) {
    if (error instanceof SkipUnit) return { reason: `After it the unit cannot be judged: ${error.message}.` };
    throw error;
  }

  const { gained, remaining } = compareFindings(findings, judging);
  const introduced = await findIntroduced(run, unit, gained, first.texts, proposal);
  if (introduced) return { reason: `It introduced a finding: ${describeFinding(introduced)}` };
  // A model may overlook on the second look what it saw on the first. So a finding that no change touched is not fixed.
  const touched = run.services.instance.traits.judgeIsRepeatable ? undefined : ownersOf(proposal.patches);
  const mayBeFixed = ({ id, quote }: StoredFinding): boolean => !touched || !quote || touched.has(id);
  const fixed = findings.filter((finding) => !remaining.has(finding) && mayBeFixed(finding));
  if (fixed.length === 0) return { reason: "Judged again, the unit still has every finding." };

  const otherUnits: SecondLook["otherUnits"] = [];
  for (const other of run.scope.affectedBy(pathsOf(proposal), proposal.before, proposal.after)) {
    if (other.key === unit.key) continue;
    const before = await run.scope.hashOf(other, proposal.before);
    const after = await run.scope.hashOf(other, proposal.after);
    if (before.hash === after.hash) continue;
    otherUnits.push({ key: other.key, from: before.hash, to: after.hash });
    const reason = before.error ? undefined : await findHarmTo(attempt, other, before.hash, proposal);
    if (reason) return { reason };
  }
  return { judging, fixed, otherUnits };
}

/** Undefined if the fix deletes the unit's file. */
async function judgeAfterFix(
  attempt: Attempt,
  { before, after, patches }: Proposal,
  request: Pick<JudgeRequest, "unit" | "entry" | "open">,
  hashBefore: string,
): Promise<Judging | undefined> {
  const file = attempt.run.scope.fileOf(request.unit);
  if (file !== undefined && before.kind(file) && !after.kind(file)) return undefined;
  return judgeUnit(attempt, { ...request, files: after, afterFix: { diffHash: diffHash(patches), hashBefore } });
}

function compareFindings(
  earlier: readonly EarlierFinding[],
  judging: Judging | undefined,
): { gained: JudgedFinding[]; remaining: Set<EarlierFinding> } {
  const { findings = [], texts = [] } = judging ?? {};
  const matches = matchFindings(findings, earlier, texts);
  return { gained: findings.filter((finding) => !matches.has(finding)), remaining: new Set(matches.values()) };
}

/** Judges another unit before the fix and after it, and says what the fix has made worse there. */
async function findHarmTo(attempt: Attempt, unit: Unit, hash: string, proposal: Proposal): Promise<string | undefined> {
  const { run } = attempt;
  const entry = entryOf(run.world, unit.key);
  const open = openFindings(entry);
  try {
    const isUpToDate = run.judgedHash(unit.key) === hash;
    const first = isUpToDate ? undefined : await judgeUnit(attempt, { unit, files: proposal.before, entry, open });
    const earlier = first?.findings ?? open;
    const second = await judgeAfterFix(attempt, proposal, { unit, entry, open: earlier }, hash);
    const { gained } = compareFindings(earlier, second);
    const returned = gained.find(({ id }) => fixedFindings(entry).some((finding) => finding.id === id));
    if (returned) return `It undid an earlier fix in ${unit.key}: ${describeFinding(returned)}`;
    const introduced = await findIntroduced(run, unit, gained, first?.texts ?? [], proposal);
    return introduced && `It introduced a finding in ${unit.key}: ${describeFinding(introduced)}`;
  } catch (error) {
    if (error instanceof SkipUnit) return undefined;
    throw error;
  }
}

/**
 * The first of the `gained` findings that is the fix's fault. A model often notices on the second look what it missed on
 * the first, so with a model only a finding that touches the changed lines counts.
 */
async function findIntroduced(
  run: RunContext,
  unit: Unit,
  gained: readonly JudgedFinding[],
  textsBefore: readonly string[],
  { patches, before, after }: Proposal,
): Promise<JudgedFinding | undefined> {
  if (run.services.instance.traits.judgeIsRepeatable || gained.length === 0) return gained[0];
  const patch = patches.find(({ path }) => path === run.scope.fileOf(unit));
  const hunks = patch ? locateHunks(patch, (await run.scope.fileTextOf(unit, before)) ?? "") : [];
  const text = (await run.scope.fileTextOf(unit, after)) ?? "";
  return gained.find(({ quote = "" }) => {
    const spans = findQuote(text, quote);
    if (spans.length === 0) return !textsBefore.some((old) => findQuote(old, quote).length > 0);
    return spans.some((span) => hunks.some((hunk) => overlap(span, hunk.after)));
  });
}

function describeFinding({ ruleId, quote, detail }: JudgedFinding): string {
  return `${ruleId}${quote ? ` ${JSON.stringify(collapse(quote))}` : ""}: ${collapse(detail)}`;
}
