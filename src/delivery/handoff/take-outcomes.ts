import { messageOf, UserError } from "../../core/errors.js";
import type { Snapshot } from "../../core/snapshot.js";
import { unmaskSteps } from "../../state/mask-changes.js";
import type { Step } from "../../state/step.js";
import { markShard } from "../../state/transitions/fixes.js";
import type { State, World } from "../../state/world.js";
import { entryOf } from "../../state/world.js";
import { evidenceAfterOtherShards, followOtherShards } from "./join-shards.js";
import type { OutcomeFile } from "./outcome.js";
import { type OutcomeRules, validateOutcome } from "./validate-outcome.js";

export type Taken = {
  /** The outcomes' steps that apply, in order. */
  applied: Step[];
  /** Steps of our own that go after those. */
  followUps: Step[];
  stale: number;
  /** Why each outcome that was refused was. */
  refusals: string[];
};

/** Checks each outcome, and joins the sound ones into one journal. */
export async function takeOutcomes(rules: OutcomeRules, start: World, outcomes: OutcomeFile[]): Promise<Taken> {
  const { instance } = rules;
  const taken: Taken = { applied: [], followUps: [], stale: 0, refusals: [] };
  const seenBy = new Map<string, Snapshot>();
  let world = start;
  for (const outcome of outcomes) {
    try {
      const steps = (await unmaskSteps(outcome.read(), start.files)).map((step) => withShard(step, outcome, start));
      const alone = await validOrThrow(rules, start, steps);
      // Checked again, since two steps that are sound alone may not be so together.
      const joined =
        world === start
          ? alone
          : await validOrThrow(rules, world, await followOtherShards(instance, start, world, alone.applied));
      world = joined.world;
      taken.stale += steps.length - joined.applied.length;
      for (const step of joined.applied) {
        taken.applied.push(step);
        for (const { key } of step.units) seenBy.set(key, alone.world.files);
      }
    } catch (error) {
      taken.refusals.push(`The outcome ${outcome.path} was refused. ${messageOf(error)}`);
    }
  }
  if (outcomes.length > 1 && instance.traits.canBeSharded) {
    taken.followUps = await evidenceAfterOtherShards(instance, start.files, world, seenBy);
  }
  return taken;
}

async function validOrThrow(
  rules: OutcomeRules,
  start: World,
  steps: readonly Step[],
): Promise<{ world: World; applied: Step[] }> {
  const validated = await validateOutcome(rules, start, steps);
  if (validated.kind === "refused") throw new UserError(validated.reason);
  return validated;
}

/** Notes on each new fix which shard verified it. */
function withShard(step: Step, { index, count }: OutcomeFile, before: State): Step {
  if (count <= 1) return step;
  const units = step.units.map(({ key, was, now }) => ({
    key,
    was,
    now: now && markShard(now, entryOf(before, key), `${index}/${count}`),
  }));
  return { ...step, units };
}
