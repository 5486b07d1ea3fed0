import type { BlobId } from "../core/hash.js";
import { fetchObjects } from "./missing-blobs.js";
import type { Store } from "./private-store.js";
import { type GitContext, GitError, git, withConfig, withoutFetching } from "./run-git.js";

/** For all of a task's fetches together. A run can do without history, so it does not wait long for it. */
const FETCH_TIME_MS = 120_000;

/** The other store's refs may lead past this one's shallow boundary. */
const FETCH_CONFIG: [string, string][] = [["core.alternateRefsPrefixes", "refs/none"]];

/**
 * A second private repository, for old commits. They come without their blobs, and the first store counts on having the
 * files of every commit that it has. Call one fetching method at a time.
 */
export class HistoryStore {
  readonly store: Store;
  /** For reading. */
  readonly offline: GitContext;
  private timeLeft = FETCH_TIME_MS;

  constructor(
    first: Store,
    private readonly signal: AbortSignal,
  ) {
    this.store = first.borrower("history");
    this.offline = withoutFetching(this.store);
  }

  /** Fetches so many generations before a commit whose parents we lack. False if that fails. */
  fetchBefore(commit: string, generations: number): Promise<boolean> {
    return this.fetch([commit], generations + 1);
  }

  /** Fetches those of the blobs that we lack. Gives those that we then have. */
  async obtainBlobs(ids: readonly BlobId[]): Promise<readonly BlobId[]> {
    const list = ["rev-list", "--objects", "--missing=allow-any", "--ignore-missing", "--no-object-names", "--stdin"];
    const present = new Set((await git(this.offline, list, { input: `${ids.join("\n")}\n` })).split("\n"));
    const missing = ids.filter((id) => !present.has(id));
    const hasAll = missing.length === 0 || (await this.fetch(missing));
    return hasAll ? ids : ids.filter((id) => present.has(id));
  }

  /** There is no second try, and none for anything else after a failure: being offline must not slow a run. */
  private async fetch(ids: readonly string[], depth?: number): Promise<boolean> {
    this.signal.throwIfAborted();
    if (this.timeLeft <= 0) return false;
    const context = { cwd: this.store.cwd, env: withConfig(this.store.env, FETCH_CONFIG) };
    const clock = new AbortController();
    const timer = setTimeout(() => clock.abort(), this.timeLeft);
    const signal = AbortSignal.any([this.signal, clock.signal]);
    const began = Date.now();
    try {
      await fetchObjects(context, "origin", ids, { depth, signal });
      this.timeLeft -= Date.now() - began;
      return true;
    } catch (error) {
      this.signal.throwIfAborted();
      if (!(error instanceof GitError)) throw error;
      this.timeLeft = 0;
      return false;
    } finally {
      clearTimeout(timer);
    }
  }
}
