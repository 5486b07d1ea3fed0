import type { Unit } from "../../api/task.js";
import { SkipUnit } from "../../core/errors.js";
import { findQuote, overlap } from "../../core/find-quote.js";
import type { OpenFinding } from "../../core/open-finding.js";
import { collapse } from "../../core/text.js";
import { ownersOf } from "../../diff/claims.js";
import { diffHash, locateHunks } from "../../diff/patch.js";
import type { Entry } from "../../state/entry.js";
import { type FindingIdentity, matchFindings } from "../../state/finding-identity.js";
import type { Turn } from "../run.js";
import { type Judging, judgeUnit } from "../unit/judge.js";
import type { Found } from "../unit/parse-findings.js";
import type { Proposal } from "./limits.js";

export type Confirmed = {
  /** Undefined if the fix deleted the unit. */
  judging?: Judging;
  gone: OpenFinding[];
  /** The other units whose hash the fix changed. */
  others: { key: string; from: string; to: string }[];
};

/** The third and fourth checks of a fix: judged again, its unit is better, and no other unit is worse. */
export async function confirm(
  turn: Turn,
  entry: Entry,
  first: Judging,
  open: OpenFinding[],
  proposal: Proposal,
): Promise<Confirmed | string> {
  const { run, unit } = turn;
  let judging: Judging | undefined;
  try {
    judging = await judgeAfter(turn, unit, entry, first.hash, open, proposal);
  } catch (error) {
    if (error instanceof SkipUnit) return `After it the unit cannot be judged: ${error.message}.`;
    throw error;
  }
  const pairs = matchFindings(judging?.findings ?? [], open, judging?.texts ?? []);
  const standing = new Set(pairs.values());
  // A model may overlook on a second look what it saw on the first. A finding that no change touched is not fixed.
  const owners = run.services.instance.hooks.judge ? undefined : ownersOf(proposal.patches);
  const gone = open.filter(
    (finding) => !standing.has(finding) && (!owners || !finding.quote || owners.has(finding.id)),
  );
  const added = await introduced(
    turn,
    unit,
    judging?.findings.filter((finding) => !pairs.has(finding)) ?? [],
    first.texts,
    proposal,
  );
  if (added) return `It introduced a finding: ${summary(added)}`;
  if (gone.length === 0) return "Judged again, the unit still has every finding.";

  const others: Confirmed["others"] = [];
  const { before, after, patches } = proposal;
  for (const other of run.scope.reachedBy(
    patches.map(({ path }) => path),
    before,
    after,
  )) {
    if (other.key === unit.key) continue;
    const [from, to] = [await run.scope.hashOf(other, before), await run.scope.hashOf(other, after)];
    if (from.hash === to.hash) continue;
    others.push({ key: other.key, from: from.hash, to: to.hash });
    const harm = from.error ? undefined : await harmTo(turn, other, from.hash, proposal);
    if (harm) return harm;
  }
  return { judging, gone, others };
}

async function judgeAfter(
  turn: Turn,
  unit: Unit,
  entry: Entry,
  hash: string,
  open: readonly (FindingIdentity & { detail: string })[],
  { before, after, patches }: Proposal,
): Promise<Judging | undefined> {
  const file = turn.run.scope.fileOf(unit);
  if (file !== undefined && before.kind(file) && !after.kind(file)) return undefined;
  return judgeUnit(turn, { unit, files: after, entry, open, after: { fix: diffHash(patches), hash } });
}

async function harmTo(turn: Turn, other: Unit, hash: string, proposal: Proposal): Promise<string | undefined> {
  const entry = turn.run.world.units.get(other.key) ?? {};
  const open = entry.findings?.filter(({ fix }) => !fix) ?? [];
  try {
    const first =
      turn.run.judgedAt.get(other.key) === hash
        ? undefined
        : await judgeUnit(turn, { unit: other, files: proposal.before, entry, open });
    const known: (FindingIdentity & { detail: string })[] = first?.findings ?? open;
    const second = await judgeAfter(turn, other, entry, hash, known, proposal);
    const pairs = matchFindings(second?.findings ?? [], known, second?.texts ?? []);
    const gained = second?.findings.filter((finding) => !pairs.has(finding)) ?? [];
    const back = gained.find(({ id }) => entry.findings?.some((finding) => finding.id === id && finding.fix));
    if (back) return `It undid an earlier fix in ${other.key}: ${summary(back)}`;
    const added = await introduced(turn, other, gained, first?.texts ?? [], proposal);
    return added && `It introduced a finding in ${other.key}: ${summary(added)}`;
  } catch (error) {
    if (error instanceof SkipUnit) return undefined;
    throw error;
  }
}

/** A model often notices on a second look what it missed on the first, so only what touches the change counts against it. */
async function introduced(
  { run }: Turn,
  unit: Unit,
  fresh: Found[],
  textsBefore: readonly string[],
  proposal: Proposal,
): Promise<Found | undefined> {
  if (run.services.instance.hooks.judge || fresh.length === 0) return fresh[0];
  const file = run.scope.fileOf(unit) ?? "";
  const patch = proposal.patches.find(({ path }) => path === file);
  const changed = patch ? locateHunks(patch, (await proposal.before.textIfAny(file)) ?? "") : [];
  const text = (await proposal.after.textIfAny(file)) ?? "";
  return fresh.find(({ quote = "" }) => {
    const spans = findQuote(text, quote);
    if (spans.length === 0) return !textsBefore.some((old) => findQuote(old, quote).length > 0);
    return spans.some((span) => changed.some((hunk) => overlap(span, hunk.after)));
  });
}

function summary({ ruleId, quote, detail }: Found): string {
  return `${ruleId}${quote ? ` ${JSON.stringify(collapse(quote))}` : ""}: ${collapse(detail)}`;
}
