import { posix } from "node:path";
import type { BlobId } from "../core/hash.js";
import { STATE_FOLDER } from "../core/paths.js";
import type { FileEntry } from "../core/snapshot.js";
import { type Checkout, isOn } from "./checkout.js";
import { type GitContext, git, withConfig } from "./run-git.js";

const BATCH = 10_000;
const FETCH = [
  "fetch",
  "--quiet",
  "--no-tags",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--filter=blob:none",
];

/**
 * The blobs that a partial clone lacks. Left alone, git fetches each with a connection of its own. A task that reads one
 * page goes on to read the others, so the first read fetches every missing file of that kind, and no other.
 */
export class MissingBlobs {
  private readonly remote?: string;
  private readonly inTree = new Map<string, Promise<Set<BlobId>>>();
  /** Those not asked for yet, each with its kind. */
  private readonly kinds = new Map<BlobId, string>();
  private readonly asked = new Map<BlobId, Promise<void>>();

  constructor(
    private readonly place: GitContext,
    checkout: Checkout,
  ) {
    const promisor = [...checkout.config.keys()].find(
      (key) => /^remote\..+\.promisor$/.test(key) && isOn(checkout, key),
    );
    this.remote =
      promisor?.slice("remote.".length, -".promisor".length) ?? checkout.config.get("extensions.partialclone");
  }

  /** Whether this is a partial clone. */
  get possible(): boolean {
    return this.remote !== undefined;
  }

  /** Learns which of these files of a commit or tree are missing. */
  async note(tree: string, entries: ReadonlyMap<string, FileEntry>): Promise<void> {
    if (!this.possible) return;
    const listing = this.inTree.get(tree) ?? this.list(tree);
    this.inTree.set(tree, listing);
    const missing = await listing;
    for (const [path, { id }] of entries) if (missing.has(id) && !this.asked.has(id)) this.kinds.set(id, kindOf(path));
  }

  private async list(tree: string): Promise<Set<BlobId>> {
    const listed = await git(this.place, ["rev-list", "--objects", "--quiet", "--missing=print", `${tree}^{tree}`]);
    return new Set(listed.split("\n").map((line) => line.slice(1)));
  }

  /** Undefined for a blob that was never missing. */
  arrival(id: BlobId): Promise<void> | undefined {
    const kind = this.kinds.get(id);
    if (kind === undefined) return this.asked.get(id);
    const alike = [...this.kinds].flatMap(([other, its]) => (its === kind ? other : []));
    const from = Math.max(0, Math.min(alike.indexOf(id), alike.length - BATCH));
    return this.fetch(alike.slice(from, from + BATCH));
  }

  /** Fetches, in one call, those of the blobs that are missing. */
  async fetch(ids: readonly BlobId[]): Promise<void> {
    if (this.remote === undefined) return;
    const wanted = ids.filter((id) => this.kinds.delete(id));
    if (wanted.length > 0) {
      const env = withConfig(this.place.env, [["fetch.negotiationAlgorithm", "noop"]]);
      const input = `${wanted.join("\n")}\n`;
      // If this fails, git tries again for each blob that is read, and that read reports the cause.
      const fetched = git({ cwd: this.place.cwd, env }, [...FETCH, "--stdin", this.remote], { input }).then(
        () => {},
        () => {},
      );
      for (const id of wanted) this.asked.set(id, fetched);
    }
    await Promise.all(new Set(ids.map((id) => this.asked.get(id))));
  }
}

function kindOf(path: string): string {
  return `/${path}`.includes(`/${STATE_FOLDER}/`) ? STATE_FOLDER : posix.extname(path) || posix.basename(path);
}
