import { fullHash } from "../../core/hash.js";

/** `index` counts from 1. */
export type Shard = { index: number; count: number };

export function inShard(key: string, shard: Shard | undefined): boolean {
  return !shard || Number.parseInt(fullHash(key).slice(0, 8), 16) % shard.count === shard.index - 1;
}
