import type { Backlog } from "../core/run-result.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { Entry } from "./entry.js";
import { openFindings } from "./entry.js";
import type { Memory, State } from "./world.js";

// The findings for which the pull request has no room. `engine/schedule/room.ts` decides which those are.

/** Enough to tell the findings of one unit apart. */
const SHORT_ID_LENGTH = 6;

export function shortId(id: string): string {
  return id.slice(0, SHORT_ID_LENGTH);
}

/** The findings that have no fix, whether reviewers see them or they wait. */
export function unfixedFindings(entry: Entry): StoredFinding[] {
  const open = openFindings(entry);
  if (!entry.waiting?.findings) return open;
  // After a merge of two states, a finding may be in both lists.
  const listed = new Set(entry.findings?.map(({ id }) => id));
  return [...open, ...entry.waiting.findings.filter(({ id }) => !listed.has(id))];
}

export function shortIdsOfWaiting({ waiting }: Entry): string[] {
  if (!waiting) return [];
  const ofWhole = (waiting.findings ?? []).map(({ id }) => shortId(id));
  return [...ofWhole, ...Object.values(waiting.idsByRule ?? {}).flatMap((ids) => ids.split(" "))];
}

export function backlogOf({ units, memory }: State): Backlog {
  let findings = 0;
  for (const entry of units.values()) if (entry.waiting) findings += shortIdsOfWaiting(entry).length;
  return { findings, units: Object.values(memory.unitsWaiting ?? {}).reduce((sum, count) => sum + count, 0) };
}

/** The waiting findings that are kept whole. A reviewer may have seen one before it gave up its place. */
export function waitingFindingsOf({ units }: State): StoredFinding[] {
  return [...units.values()].flatMap(({ waiting }) => waiting?.findings ?? []);
}

/** A shard's count replaces its last one, and those from a time when there were more or fewer shards. */
export function withUnitsWaiting(
  before: Memory["unitsWaiting"] = {},
  now: Record<string, number>,
): Memory["unitsWaiting"] {
  const shardCount = (shard: string): string | undefined => shard.split("/")[1];
  const isCurrent = (shard: string): boolean => Object.keys(now).some((each) => shardCount(each) === shardCount(shard));
  const counts = Object.entries({ ...before, ...now }).filter(([shard, count]) => count > 0 && isCurrent(shard));
  return counts.length > 0 ? Object.fromEntries(counts) : undefined;
}
