import { fullHash } from "../../core/hash.js";
import type { ReviewedChange } from "../../core/reviewed-change.js";
import type { Traits } from "../../instance/traits.js";
import type { State } from "../../state/world.js";

/** One of several jobs that share a task's units. `index` counts from 1. */
export type Shard = { index: number; count: number };

/** Which of the due units a run is asked to take. */
export type UnitFilter = {
  /** Globs of which a unit's key or path must match one. Empty for all. */
  units: string[];
  /** Only the units in these files, from the top of the repository. */
  onlyIn?: ReadonlySet<string>;
  /** Given where the run reviews a contributor's change to those files. */
  change?: ReviewedChange;
  shard?: Shard;
  /** Given where the run ends in a pull request, which lists at most `maxPending` findings that the base lacks. */
  baseState?: State;
  dryRun: boolean;
};

/** A task that cannot be shared is left to the first shard. */
export function isInShard(key: string, shard: Shard | undefined, { canBeSharded }: Traits): boolean {
  if (!shard) return true;
  if (!canBeSharded) return shard.index === 1;
  return Number.parseInt(fullHash(key).slice(0, 8), 16) % shard.count === shard.index - 1;
}
