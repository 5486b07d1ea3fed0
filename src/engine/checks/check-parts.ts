import type { StoredFinding } from "../../core/stored-finding.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { Part } from "../unit/fix-parts.js";
import { joinByFinding, withoutConflicts } from "../unit/fix-parts.js";
import type { Proposal, Refusal } from "../unit/proposal.js";
import { makeProposal } from "../unit/proposal.js";
import type { Judged } from "../unit/reach-verdict.js";
import { Setbacks } from "../unit/setbacks.js";
import { askGuard } from "./guard.js";
import { keepPassing } from "./keep-passing.js";
import { checkLimits } from "./limits.js";
import { proveFix } from "./prove-fix.js";
import type { Dropped, Look, SecondLook } from "./second-look.js";
import { takeSecondLook } from "./second-look.js";
import type { Verified } from "./verify.js";
import { verifyFix } from "./verify.js";

// Halving costs a check for each step. These are enough to find a few bad parts among many.
const MOST_LIMIT_CHECKS = 400;
const MOST_VERIFY_RUNS = 12;
const MOST_FREE_LOOKS = 40;
/** A guard reads the whole file for each edit. */
const MOST_GUARDED = 200;

export type Checked = SecondLook & { proposal: Proposal };

/**
 * Keeps or drops each part of a fix, by checks that go from the cheapest to the dearest: the task's guard, the limits,
 * `verify`, the task's proof, and the second look. Undefined if no part is left. Why each was dropped goes into `setbacks`.
 */
export async function checkParts(
  attempt: Attempt,
  verdict: Judged,
  given: readonly Part[],
  { verify }: { verify: boolean },
  setbacks: Setbacks,
): Promise<Checked | undefined> {
  const { redact } = attempt.run.services;
  const refuseAll = (refused: Iterable<[Part, Refusal]>, mayRepair: (part: Part) => boolean): void => {
    for (const [part, refusal] of refused) {
      setbacks.refuse(part, { ...refusal, reason: redact(refusal.reason) }, mayRepair(part) && !refusal.isFinal);
    }
  };
  // An edit that is not allowed says all that the model would do about its finding. A conversation may find another way.
  const isFromConversation = ({ call }: Part): boolean => call !== undefined;

  const guarded: Part[] = [];
  const asked = new Set<StoredFinding>();
  for (const part of given) {
    const isOneTooMany = asked.size >= MOST_GUARDED && !part.findings.some((finding) => asked.has(finding));
    if (isOneTooMany && attempt.run.services.instance.traits.hasGuard) {
      setbacks.refuse(part, { reason: `One fix settles at most ${MOST_GUARDED} findings.`, hadNoRoom: true }, false);
      continue;
    }
    for (const finding of part.findings) asked.add(finding);
    const result = await askGuard(attempt, verdict, part);
    if ("reason" in result) refuseAll([[part, result]], isFromConversation);
    else guarded.push(result);
  }
  const { kept, conflicting } = withoutConflicts(guarded);
  refuseAll(
    conflicting.map((part) => [part, { reason: "Another fix changes the same words.", hadNoRoom: true }]),
    () => false,
  );

  const withinLimits = async (parts: Part[], verified?: Verified): Promise<Proposal | Refusal> => {
    const proposal = await makeProposal(attempt, verdict, parts, verified);
    return (await checkLimits(attempt, proposal)) ?? proposal;
  };
  // Up to here each occurrence of a quote stood alone. From here on, those of one finding go together.
  const allowed = await keepPassing(joinByFinding(kept), withinLimits, MOST_LIMIT_CHECKS);
  refuseAll(allowed.refused, isFromConversation);

  let parts = allowed.kept;
  const verified = async (some: Part[]): Promise<Proposal | Refusal> => {
    const isAllAllowed = allowed.passed && some.length === parts.length && !earlierLook;
    const proposal = isAllAllowed && allowed.passed ? { ...allowed.passed, parts: some } : await withinLimits(some);
    if (!verify || "reason" in proposal) return proposal;
    const result = await verifyFix(attempt, proposal);
    if ("reason" in result) return result;
    // `format` and `verify` may add to the fix, and what they add has to keep to the limits too.
    const hasAdded = result.after !== proposal.after || result.forbiddenChanges.length > 0;
    const complete = hasAdded ? await withinLimits(some, result) : proposal;
    return "reason" in complete ? complete : proveFix(attempt, verdict, complete, result);
  };

  // What is left after the second look has dropped some parts is verified again, since only that will be committed.
  let earlierLook: Look | undefined;
  while (parts.length > 0) {
    const passing = await keepPassing(parts, verified, MOST_VERIFY_RUNS);
    refuseAll(passing.refused, () => true);
    if (!passing.passed) return undefined;
    const look: Look = await takeSecondLook(attempt, verdict, passing.passed, setbacks, earlierLook);
    if (look.kind === "passed") return { ...look, proposal: passing.passed };

    const dropped = look.kind === "dropped" ? look.dropped : await findCulprits(attempt, verdict, passing.kept, look);
    for (const [part, { isDispute, ...refusal }] of dropped) refuseAll([[part, refusal]], () => !isDispute);
    parts = passing.kept.filter((part) => !dropped.has(part));
    earlierLook = look;
  }
  return undefined;
}

/** The second look refused the fix for something that it cannot lay on one part. Where judging is free, halving tells. */
async function findCulprits(attempt: Attempt, verdict: Judged, parts: Part[], refusal: Refusal): Promise<Dropped> {
  const all = new Map(parts.map((part) => [part, { reason: refusal.reason }]));
  if (parts.length === 1 || verdict.judging.paid || attempt.run.services.instance.traits.judgeTakesFocus) return all;
  const passes = async (some: Part[]): Promise<object | Refusal> => {
    const look = await takeSecondLook(attempt, verdict, await makeProposal(attempt, verdict, some), new Setbacks());
    return look.kind === "refused" ? { reason: look.reason } : {};
  };
  const { refused } = await keepPassing(parts, passes, MOST_FREE_LOOKS);
  return refused.size > 0 ? refused : all;
}
