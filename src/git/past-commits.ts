import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../core/errors.js";
import type { Snapshot } from "../core/snapshot.js";
import type { BranchHistory } from "./branch-history.js";
import { hasFilesOf } from "./has-commit.js";
import type { Store } from "./private-store.js";

/** The files of earlier commits. A shallow clone fetches those that it lacks into the store, each at most once. */
export class PastCommits {
  private readonly snapshots = new Map<string, Promise<Snapshot | undefined>>();
  private readonly commits = new WeakMap<Snapshot, string>();
  private readonly fetches = new Map<string, Promise<void>>();

  constructor(private readonly store: Store) {}

  /** Undefined if the commit cannot be had. If it has to be fetched, those that are `soonNeeded` come with it. */
  filesAt(commit: string, soonNeeded: readonly string[] = []): Promise<Snapshot | undefined> {
    const snapshot = this.snapshots.get(commit) ?? this.read(commit, soonNeeded);
    this.snapshots.set(commit, snapshot);
    return snapshot;
  }

  /** The commit for which `filesAt` gave these files. */
  commitOf(files: Snapshot): string | undefined {
    return this.commits.get(files);
  }

  async leadingTo(tip: string, signal: AbortSignal): Promise<BranchHistory> {
    const { BranchHistory } = await import("./branch-history.js");
    return new BranchHistory(this.store, tip, signal);
  }

  private async read(commit: string, soonNeeded: readonly string[]): Promise<Snapshot | undefined> {
    if (!(await hasFilesOf(this.store, commit))) {
      // A full clone has every commit that is still on a branch, so there is nothing to ask the server for.
      if (!existsSync(join(this.store.directory, "shallow"))) return undefined;
      if (!this.fetches.has(commit)) {
        const commits = [...new Set([commit, ...soonNeeded])].filter((each) => !this.fetches.has(each));
        const fetching = this.fetch(commits);
        for (const each of commits) this.fetches.set(each, fetching);
      }
      await this.fetches.get(commit);
      if (!(await hasFilesOf(this.store, commit))) return undefined;
    }
    const snapshot = await this.store.snapshotOf(commit);
    this.commits.set(snapshot, commit);
    return snapshot;
  }

  private async fetch(commits: readonly string[]): Promise<void> {
    const { Remote } = await import("./remote.js");
    const remote = new Remote(this.store);
    try {
      await remote.exclusively(async () => {
        if ((await remote.fetchIfOffered(...commits)) || commits.length === 1) return;
        // One commit that the server lacks fails the whole fetch.
        for (const commit of commits) await remote.fetchIfOffered(commit);
      });
    } catch (error) {
      // With no server to reach, units are judged whole. That costs more, and loses nothing.
      if (!(error instanceof UserError)) throw error;
    }
  }
}
