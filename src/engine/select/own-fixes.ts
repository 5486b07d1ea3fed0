import type { Step } from "../../state/step.js";
import { makeStep, needsOf, unitUpdate } from "../../state/step.js";
import { replaceEvidence } from "../../state/transitions/attempt.js";
import { pathOfKey } from "../../workspace/evidence.js";
import type { RunContext } from "../run-context.js";
import type { Shard } from "./unit-filter.js";
import { isInShard } from "./unit-filter.js";

/**
 * Steps that bring up to date the evidence which only this run's fixes have changed, for units whose judging is paid
 * for. Pages that read each other would otherwise make each other due night after night.
 */
export async function evidenceAfterOwnFixes(run: RunContext, shard: Shard | undefined): Promise<Step[]> {
  const { world, startFiles, hooks } = run;
  const { traits } = run.services.instance;
  // The checks of a work list are meant to run again after the items that they cover.
  if (world.files === startFiles || traits.keepsBookkeeping) return [];
  const needs = needsOf(world.files, world.files.differences(startFiles));
  const steps: Step[] = [];
  for (const [key, entry] of world.units) {
    const { evidence } = entry;
    const isPaid = traits.judgeTakesFocus || entry.paid;
    if (!evidence || !isPaid || !isInShard(run.scope.shardKeyOf(key), shard, traits)) continue;
    if (await hooks.evidence.isUnchanged(world.files, evidence)) continue;
    const wasUpToDate = run.judgedHash(key) !== undefined || (await hooks.evidence.isUnchanged(startFiles, evidence));
    if (!wasUpToDate) continue;
    const updated = replaceEvidence(entry, await hooks.evidence.refresh(evidence, world.files, startFiles));
    // If a fix is not delivered after all, the evidence of it must not be either.
    const seen = new Set(Object.keys(evidence).map(pathOfKey));
    const seenNeeds = Object.fromEntries(Object.entries(needs).filter(([path]) => seen.has(path)));
    steps.push(makeStep({ needs: seenNeeds, units: [unitUpdate(world, key, updated)] }));
  }
  return steps;
}
