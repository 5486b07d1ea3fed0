import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import type { Commit, FileChange } from "../api/history.js";
import type { BlobId } from "../core/hash.js";
import { isHidden } from "../core/paths.js";
import type { FileEntry } from "../core/snapshot.js";
import { hasUtf8Name, SUBMODULE_MODE } from "./file-entries.js";
import { hasFilesOf } from "./has-commit.js";
import { HistoryStore } from "./history-store.js";
import type { Store } from "./private-store.js";
import { differencesFromParents, type FileDifference } from "./read-history.js";
import { GitError, git } from "./run-git.js";

/** How far back `since` looks, in turn. The last is the bound for everything. */
const DEPTHS = [50, 500, 5000] as const;
const MOST_COMMITS = DEPTHS[2];

type Header = { id: string; parent?: string; subject: string };

/** The commits that led to one, by first parents. Each is fetched and read once, and only when it is asked for. */
export class BranchHistory {
  private readonly history: HistoryStore;
  private readonly oneAtATime = pLimit(1);
  private readonly commits: Commit[] = [];
  /** The newest commit that is not read yet. Undefined once the repository's first one is. */
  private next?: string;
  private readonly wantedBlobs = new Set<BlobId>();
  private readonly presentBlobs = new Set<BlobId>();

  constructor(
    store: Store,
    private readonly tip: string,
    signal: AbortSignal,
  ) {
    this.history = new HistoryStore(store, signal);
    this.next = tip;
  }

  async latest(count: number): Promise<{ commits: Commit[]; fetchFailed: boolean }> {
    const wanted = Math.min(count, MOST_COMMITS);
    const hasAll = this.commits.length >= wanted || (await this.oneAtATime(() => this.readUpTo(wanted)));
    return { commits: this.commits.slice(0, wanted), fetchFailed: !hasAll };
  }

  async since(earlier: string): Promise<Commit[] | undefined> {
    if (earlier === this.tip) return [];
    for (const depth of DEPTHS) {
      const { commits, fetchFailed } = await this.latest(depth);
      const count = await this.countSince(earlier);
      if (count !== undefined && count <= commits.length) return commits.slice(0, count);
      if (fetchFailed || commits.length < depth) break;
    }
    return undefined;
  }

  /** Undefined if a blob cannot be fetched. Calls that arrive during one fetch share the next. */
  async read(ids: readonly BlobId[]): Promise<Map<BlobId, Buffer> | undefined> {
    const isPresent = (id: BlobId): boolean => this.presentBlobs.has(id);
    for (const id of ids) if (!isPresent(id)) this.wantedBlobs.add(id);
    if (!ids.every(isPresent)) await this.oneAtATime(() => this.fetchWantedBlobs());
    if (!ids.every(isPresent)) return undefined;
    const { blobs } = this.history.store;
    return new Map(await Promise.all(ids.map(async (id) => [id, await blobs.read(id)] as const)));
  }

  private async fetchWantedBlobs(): Promise<void> {
    if (this.wantedBlobs.size === 0) return;
    // Lets the calls that were made together all arrive.
    await setImmediate();
    const ids = [...this.wantedBlobs];
    this.wantedBlobs.clear();
    for (const id of await this.history.obtainBlobs(ids)) this.presentBlobs.add(id);
  }

  /** Undefined unless the commits that we have lead back to the earlier one, which may have come in by a merge. */
  private async countSince(earlier: string): Promise<number | undefined> {
    const { store, offline } = this.history;
    if (!(await hasFilesOf(store, earlier))) return undefined;
    if ((await git(offline, ["merge-base", earlier, this.tip], { allow: [1] })) !== earlier) return undefined;
    return Number(await git(offline, ["rev-list", "--count", "--first-parent", this.tip, `^${earlier}`]));
  }

  /** False if there are more commits, and they cannot be had. */
  private async readUpTo(count: number): Promise<boolean> {
    let fetchedBefore: string | undefined;
    while (this.next !== undefined && this.commits.length < count) {
      const from = this.next;
      const lacking = count - this.commits.length;
      const headers = await this.headersFrom(from, lacking);
      if (headers.length > 0) {
        if (!(await this.add(headers))) return false;
      } else {
        // A server that is shallow itself answers, and sends nothing more.
        if (from === fetchedBefore || !(await this.history.fetchBefore(from, lacking))) return false;
        fetchedBefore = from;
      }
    }
    return true;
  }

  /** It leaves out a commit at a shallow clone's boundary, which would seem to have added every file. */
  private async headersFrom(commit: string, count: number): Promise<Header[]> {
    const { offline } = this.history;
    const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%H%x00%P%x00%s"];
    const listed = await git(offline, ["rev-list", "--first-parent", `--max-count=${count}`, ...format, commit]);
    const headers = listed.split("\n").map((row): Header => {
      const [id = "", parents = "", subject = ""] = row.split("\0");
      return { id, parent: parents.split(" ")[0] || undefined, subject };
    });
    const oldest = headers.at(-1);
    if (!oldest || oldest.parent) return headers;
    const hidesParent = /^tree \w+\nparent /.test(await git(offline, ["cat-file", "commit", oldest.id]));
    return hidesParent ? headers.slice(0, -1) : headers;
  }

  /** False in a clone that was made without old trees. */
  private async add(headers: readonly Header[]): Promise<boolean> {
    try {
      const differences = await differencesFromParents(this.history.offline, headers);
      for (const { id, subject } of headers) {
        this.commits.push({ id, subject, changes: asFileChanges(differences.get(id) ?? []) });
      }
    } catch (error) {
      if (error instanceof GitError) return false;
      throw error;
    }
    this.next = headers.at(-1)?.parent;
    return true;
  }
}

/** What hooks are told: nothing of the state, of submodules, or of a file whose content stayed. */
export function asFileChanges(differences: readonly FileDifference[]): FileChange[] {
  const idOf = (entry: FileEntry | null): BlobId | undefined =>
    entry?.mode === SUBMODULE_MODE ? undefined : entry?.id;
  return differences
    .map(({ path, from, to }) => ({ path, before: idOf(from), after: idOf(to) }))
    .filter(({ path, before, after }) => before !== after && !isHidden(path) && hasUtf8Name(path));
}
