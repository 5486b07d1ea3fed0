import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Env } from "../core/env.js";
import { type FileEntry, Snapshot } from "../core/snapshot.js";
import { SortedMap } from "../core/sorted-map.js";
import { BlobReader } from "./blob-reader.js";
import type { Checkout } from "./checkout.js";
import { writeBlobs } from "./fast-import.js";
import { attributeFiles, type Entries, hasUtf8Name, LIST_TREE, parseIndexRows, parseTreeRows } from "./file-entries.js";
import { MissingBlobs } from "./missing-blobs.js";
import { type GitContext, git, gitList, withConfig, zeroEnded } from "./run-git.js";

// A longer list of paths might not fit on a command line.
const MOST_PATH_ARGUMENTS = 200;

const OVERLAY_CONFIG: [string, string][] = [
  // What is written here is thrown away with the run.
  ["core.looseCompression", "0"],
  ["core.fsync", "none"],
  // These describe the user's index, not ours.
  ["core.sparseCheckout", "false"],
  ["core.ignoreStat", "false"],
];

/**
 * A private bare repository that borrows the checkout's objects and settings. Whatever we fetch, hash or commit goes
 * here, so the user's clone keeps its objects, its refs and its depth.
 */
export class Store implements GitContext {
  readonly cwd: string;
  readonly env: Env;
  readonly blobs: BlobReader;
  readonly missing: MissingBlobs;
  /** The latest snapshot of the working tree, which tasks share until one of them writes there. */
  workingTree?: Promise<Snapshot>;
  /** Every `Remote` of this store shares it. */
  readonly historyLock = pLimit(1);
  private scratchCount = 0;
  private readonly inner: Store[] = [];

  constructor(
    readonly checkout: Checkout,
    readonly directory: string,
    /** Settings for reaching the remote, which a partial clone may do at any read. */
    private readonly remoteConfig: readonly (readonly [string, string])[] = [],
  ) {
    createBareRepository(directory, checkout);
    // From the checkout's top, a remote that is a relative path still resolves.
    this.cwd = checkout.top;
    this.env = { ...withConfig(checkout.env, remoteConfig), GIT_DIR: directory };
    this.missing = new MissingBlobs(this, checkout);
    this.blobs = new BlobReader(this, checkout.format, (id) => this.missing.fetchWithSimilar(id));
  }

  /** A path for a temporary file or folder. */
  scratch(name: string): string {
    return join(this.directory, `${name}-${this.scratchCount++}`);
  }

  /** Another store, which borrows from this one as this does from the checkout, and is closed with it. */
  borrower(name: string): Store {
    return this.forAnother({ ...this.checkout, commonDirectory: this.directory }, this.remoteConfig, name);
  }

  /** A store for another checkout, which lies in this one's folder and is closed with it. */
  forAnother(checkout: Checkout, remoteConfig: Store["remoteConfig"], name = "checkout"): Store {
    const store = new Store(checkout, this.scratch(name), remoteConfig);
    this.inner.push(store);
    return store;
  }

  /** Git with the checkout's own rules for ignoring and converting files, but another index and our objects. */
  overlay(index: string, workTree = this.checkout.top): GitContext {
    const env = withConfig(this.checkout.env, [...this.remoteConfig, ...OVERLAY_CONFIG]);
    return {
      cwd: workTree,
      env: {
        ...env,
        GIT_DIR: this.checkout.gitDirectory,
        GIT_WORK_TREE: workTree,
        GIT_INDEX_FILE: index,
        GIT_OBJECT_DIRECTORY: join(this.directory, "objects"),
      },
    };
  }

  /** The files of a commit or tree, or just those below one directory. */
  async entriesOf(tree: string, directory?: string): Promise<Entries> {
    const rows = await gitList(this, [...LIST_TREE, tree, ...(directory ? [directory] : [])]);
    const entries = parseTreeRows(rows.filter(hasUtf8Name));
    await this.missing.detect(tree, entries);
    return entries;
  }

  async snapshotOf(tree: string): Promise<Snapshot> {
    return this.snapshot(SortedMap.from(await this.entriesOf(tree)));
  }

  async snapshot(entries: SortedMap<FileEntry>): Promise<Snapshot> {
    await this.markLfs(entries);
    return Snapshot.of(entries, this.blobs);
  }

  /** Sets `lfs` on the entries that Git LFS manages, whose blobs are only pointers. */
  private async markLfs(entries: SortedMap<FileEntry>): Promise<void> {
    const rules = attributeFiles(entries);
    const texts = await Promise.all([...rules.values()].map(({ id }) => this.blobs.read(id)));
    if (!texts.some((text) => text.includes("filter=lfs"))) return;
    const context = this.overlay(this.scratch("index"));
    await setIndex(context, rules);
    const input = zeroEnded(entries.sortedKeys);
    const fields = await gitList(context, ["check-attr", "--cached", "-z", "--stdin", "filter"], { input });
    for (let index = 0; index < fields.length; index += 3) {
      const [path = "", _attribute, value] = fields.slice(index, index + 3);
      const entry = entries.get(path);
      if (entry && value === "lfs") entry.lfs = true;
    }
  }

  /** Makes sure that git has a snapshot's content at these paths, be it held in memory or missing from a partial clone. */
  async save(files: Snapshot, paths: readonly string[]): Promise<void> {
    const ids = paths.map((path) => files.blob(path)).filter((id) => id !== null);
    await this.missing.fetch(ids);
    const inMemory = paths.filter((path) => files.holds(path));
    await writeBlobs(this, await Promise.all(inMemory.map((path) => files.bytes(path))));
  }

  close(): void {
    this.blobs.close();
    for (const store of this.inner) store.close();
  }
}

/** Writes by hand what `git init --bare` would, which saves starting a process on every run. */
function createBareRepository(directory: string, { commonDirectory, format }: Checkout): void {
  mkdirSync(join(directory, "objects/info"), { recursive: true });
  mkdirSync(join(directory, "refs"), { recursive: true });
  writeFileSync(join(directory, "HEAD"), "ref: refs/heads/unused\n");
  writeFileSync(join(directory, "objects/info/alternates"), `${join(commonDirectory, "objects")}\n`);
  writeFileSync(
    join(directory, "config"),
    `[include]\npath = ${JSON.stringify(join(commonDirectory, "config"))}\n` +
      `[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\nobjectformat = ${format}\n`,
  );
  const shallow = join(commonDirectory, "shallow");
  if (existsSync(shallow)) copyFileSync(shallow, join(directory, "shallow"));
}

/** Puts entries into an index. */
export async function setIndex(context: GitContext, entries: Iterable<readonly [string, FileEntry]>): Promise<void> {
  const rows = [...entries].map(([path, { mode, id }]) => `${mode} ${id}\t${path}`);
  await git(context, ["update-index", "--replace", "-z", "--index-info"], { input: zeroEnded(rows) });
}

/** Hashes files of a working tree as `git add` would, and gives their entries. A missing file has none. */
export async function stage(context: GitContext, paths: readonly string[]): Promise<Entries> {
  const input = zeroEnded(paths);
  await git(context, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input });
  const pathspecs = paths.length > MOST_PATH_ARGUMENTS ? [] : paths;
  return parseIndexRows(await gitList(context, ["ls-files", "--stage", "-z", "--", ...pathspecs]));
}
