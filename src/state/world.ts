import { type BlobId, compare, hashData } from "../core/hash.js";
import type { OpenFinding } from "../core/open-finding.js";
import type { Change, Snapshot } from "../core/snapshot.js";
import type { Entry, Memory } from "./entry.js";

export type State = { units: ReadonlyMap<string, Entry>; memory: Memory };

/** The files and one instance's state. The state files are a projection of the latter. */
export type World = State & { files: Snapshot };

export type Revision = string;

/** One unit's finished turn, or one comment of a reviewer, as plain data. */
export type Step = {
  /** The fix, if any: one commit. */
  changes: Change[];
  /** The files that it rests on, as they were. */
  needs: Record<string, BlobId | null>;
  units: { key: string; was: Revision; now: Entry | null }[];
  /** What the commit is about, where there are changes. */
  commit?:
    | { kind: "fix"; id: string; unit: string; rules: string[]; subject?: string }
    | { kind: "bookkeeping"; unit: string; subject?: string }
    | { kind: "take-back"; findings: string[] };
  cursor?: string;
  progress?: Memory["progress"];
  comment?: { id: string; reply: string };
};

/**
 * Fixes and their findings are left out, because merging the pull request retires them without a step, and work saved on
 * a quiet night has to outlive that. Whatever else removes a fix also changes another part of the entry.
 */
export function revision(entry: Entry | undefined): Revision {
  return hashData(tidy({ ...entry, fixes: [], findings: entry?.findings?.filter((finding) => !finding.fix) }));
}

/** An entry in the one form that it has after a trip through the state files; null if nothing is left of it. */
export function tidy(entry: Entry): Entry | null {
  const sorted: Entry = {
    ...entry,
    findings: entry.findings?.toSorted((a, b) => compare(a.fingerprint, b.fingerprint)),
    decisions: entry.decisions?.toSorted((a, b) => compare(a.file, b.file)),
  };
  const kept = Object.entries(sorted).filter(
    ([, value]) => value !== undefined && (typeof value !== "object" || Object.keys(value).length > 0),
  );
  return kept.length === 0 ? null : Object.fromEntries(kept);
}

export function unitUpdate(state: State, key: string, now: Entry | null): Step["units"][number] {
  return { key, was: revision(state.units.get(key)), now: now && tidy(now) };
}

export function needsOf(files: Snapshot, paths: Iterable<string>): Step["needs"] {
  return Object.fromEntries([...new Set(paths)].sort().map((path) => [path, files.blob(path)]));
}

/** A world that steps are applied to one by one, without a copy of every entry for each step. */
export class MutableWorld implements World {
  files: Snapshot;
  memory: Memory;
  readonly units: Map<string, Entry>;

  constructor(start: World) {
    this.files = start.files;
    this.memory = start.memory;
    this.units = new Map(start.units);
  }

  /** Applies the whole step if what it needs is unchanged, and otherwise nothing. */
  tryApply(step: Step): boolean {
    const { comment } = step;
    const fresh =
      Object.entries(step.needs).every(([path, id]) => this.files.blob(path) === id) &&
      step.units.every(({ key, was }) => revision(this.units.get(key)) === was) &&
      (!comment || this.memory.handled?.[comment.id] === undefined);
    if (!fresh) return false;
    this.files = this.files.with(step.changes);
    for (const { key, now } of step.units) {
      if (now) this.units.set(key, now);
      else this.units.delete(key);
    }
    if (step.cursor !== undefined) this.memory = { ...this.memory, cursor: step.cursor };
    if (step.progress) this.memory = { ...this.memory, progress: step.progress.length > 0 ? step.progress : undefined };
    if (comment) this.memory = { ...this.memory, handled: { ...this.memory.handled, [comment.id]: comment.reply } };
    return true;
  }
}

/** Serves local runs, publishing, a lost push race, shards and recovery after a kill. A stale step's unit stays due. */
export function apply(start: World, steps: readonly Step[]): { world: World; applied: Step[]; stale: Step[] } {
  if (steps.length === 0) return { world: start, applied: [], stale: [] };
  const world = new MutableWorld(start);
  const applied: Step[] = [];
  const stale: Step[] = [];
  for (const step of steps) (world.tryApply(step) ? applied : stale).push(step);
  return { world, applied, stale };
}

/** Every finding of a state, sorted by fingerprint. */
export function findingsOf(state: State): OpenFinding[] {
  const findings: OpenFinding[] = [];
  for (const entry of state.units.values()) if (entry.findings) findings.push(...entry.findings);
  return findings.sort((a, b) => compare(a.fingerprint, b.fingerprint));
}
