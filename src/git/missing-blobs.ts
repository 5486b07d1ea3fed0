import { posix } from "node:path";
import type { BlobId } from "../core/hash.js";
import { STATE_FOLDER } from "../core/paths.js";
import type { FileEntry } from "../core/snapshot.js";
import { type Checkout, isOn } from "./checkout.js";
import { FETCH, type GitContext, git, withConfig } from "./run-git.js";

const MOST_PER_FETCH = 10_000;

/** Fetches these commits or blobs, and no other blob. */
export async function fetchObjects(
  { cwd, env }: GitContext,
  remote: string,
  ids: readonly string[],
  { depth, signal }: { depth?: number; signal?: AbortSignal } = {},
): Promise<void> {
  // To say what we have would take round trips, and the server would then count on blobs that we lack.
  const context = { cwd, env: withConfig(env, [["fetch.negotiationAlgorithm", "noop"]]) };
  const options = ["--filter=blob:none", ...(depth ? [`--depth=${depth}`] : [])];
  await git(context, [...FETCH, ...options, "--stdin", remote], { input: `${ids.join("\n")}\n`, signal });
}

/**
 * The blobs that a partial clone lacks. Left alone, git fetches each with a connection of its own. A task that reads one
 * page goes on to read the others, so the first read fetches every missing file of that kind, and no other.
 */
export class MissingBlobs {
  /** The remote that has the missing blobs. Undefined in a full clone. */
  private readonly remote?: string;
  private readonly missingByTree = new Map<string, Promise<Set<BlobId>>>();
  /** The missing blobs that no fetch has asked for yet, each with its kind of file. */
  private readonly unfetched = new Map<BlobId, string>();
  private readonly fetches = new Map<BlobId, Promise<void>>();

  constructor(
    private readonly context: GitContext,
    checkout: Checkout,
  ) {
    this.remote = promisorRemote(checkout);
  }

  get isPartialClone(): boolean {
    return this.remote !== undefined;
  }

  /** Learns which of these files of a commit or tree are missing. */
  async detect(tree: string, entries: ReadonlyMap<string, FileEntry>): Promise<void> {
    if (!this.isPartialClone) return;
    const listing = this.missingByTree.get(tree) ?? this.listMissing(tree);
    this.missingByTree.set(tree, listing);
    const missing = await listing;
    entries.forEach(({ id }, path) => {
      if (missing.has(id) && !this.fetches.has(id)) this.unfetched.set(id, kindOf(path));
    });
  }

  private async listMissing(tree: string): Promise<Set<BlobId>> {
    const listed = await git(this.context, ["rev-list", "--objects", "--quiet", "--missing=print", `${tree}^{tree}`]);
    // Each line is "?<id>".
    return new Set(listed.split("\n").map((line) => line.slice(1)));
  }

  /** Fetches a blob together with others of its kind. Undefined for a blob that was never missing. */
  fetchWithSimilar(id: BlobId): Promise<void> | undefined {
    const kind = this.unfetched.get(id);
    if (kind === undefined) return this.fetches.get(id);
    const similar = [...this.unfetched.keys()].filter((other) => this.unfetched.get(other) === kind);
    // The batch starts at this blob, or earlier if it would not be full otherwise.
    const start = Math.max(0, Math.min(similar.indexOf(id), similar.length - MOST_PER_FETCH));
    return this.fetch(similar.slice(start, start + MOST_PER_FETCH));
  }

  /** Fetches, in one call, those of the blobs that are missing. */
  async fetch(ids: readonly BlobId[]): Promise<void> {
    if (this.remote === undefined) return;
    const wanted = [...new Set(ids)].filter((id) => this.unfetched.has(id));
    if (wanted.length > 0) {
      const fetching = this.download(this.remote, wanted);
      for (const id of wanted) {
        this.unfetched.delete(id);
        this.fetches.set(id, fetching);
      }
    }
    await Promise.all(new Set(ids.map((id) => this.fetches.get(id))));
  }

  private async download(remote: string, ids: readonly BlobId[]): Promise<void> {
    try {
      await fetchObjects(this.context, remote, ids);
    } catch {
      // Git tries again for each blob that is read, and that read reports the cause.
    }
  }
}

function promisorRemote(checkout: Checkout): string | undefined {
  for (const key of checkout.config.keys()) {
    const remote = /^remote\.(.+)\.promisor$/.exec(key)?.[1];
    if (remote && isOn(checkout, key)) return remote;
  }
  return checkout.config.get("extensions.partialclone");
}

/** Files of one kind tend to be read together: all of the state, or all that have one extension. */
function kindOf(path: string): string {
  if (`/${path}`.includes(`/${STATE_FOLDER}/`)) return STATE_FOLDER;
  return posix.extname(path) || posix.basename(path);
}
