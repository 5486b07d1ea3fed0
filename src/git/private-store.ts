import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type FileEntry, Snapshot } from "../core/snapshot.js";
import { BlobReader } from "./blob-reader.js";
import type { Checkout } from "./checkout.js";
import { MissingBlobs } from "./missing-blobs.js";
import { type Env, type GitContext, git, gitList, withConfig, zeroEnded } from "./run-git.js";

export type Entries = Map<string, FileEntry>;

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
  private names = 0;

  constructor(
    readonly checkout: Checkout,
    readonly directory: string,
    /** Settings for reaching the remote, which a partial clone may do at any read. */
    private readonly access: readonly (readonly [string, string])[] = [],
  ) {
    const { commonDirectory, format } = checkout;
    for (const folder of ["objects/info", "refs"]) mkdirSync(join(directory, folder), { recursive: true });
    writeFileSync(join(directory, "HEAD"), "ref: refs/heads/unused\n");
    writeFileSync(join(directory, "objects/info/alternates"), `${join(commonDirectory, "objects")}\n`);
    writeFileSync(
      join(directory, "config"),
      `[include]\npath = ${JSON.stringify(join(commonDirectory, "config"))}\n` +
        `[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\nobjectformat = ${format}\n`,
    );
    const shallow = join(commonDirectory, "shallow");
    if (existsSync(shallow)) copyFileSync(shallow, join(directory, "shallow"));
    // From the checkout's top, a remote that is a relative path still resolves.
    this.cwd = checkout.top;
    this.env = { ...withConfig(checkout.env, access), GIT_DIR: directory };
    this.missing = new MissingBlobs(this, checkout);
    this.blobs = new BlobReader(this, format, (id) => this.missing.arrival(id));
  }

  /** A path for a temporary file or folder. */
  scratch(name: string): string {
    return join(this.directory, `${name}-${this.names++}`);
  }

  /** Git with the checkout's own rules for ignoring and converting files, but another index and our objects. */
  overlay(index: string, workTree = this.checkout.top): GitContext {
    const env = withConfig(this.checkout.env, [...this.access, ...OVERLAY_CONFIG]);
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
    const entries: Entries = new Map();
    const rows = await gitList(this, ["ls-tree", "-r", "-z", "--full-tree", tree, ...(directory ? [directory] : [])]);
    for (const row of rows) {
      const tab = row.indexOf("\t");
      if (hasUtf8Name(row))
        entries.set(row.slice(tab + 1), { mode: row.slice(0, 6), id: row.slice(row.indexOf(" ", 7) + 1, tab) });
    }
    await this.missing.note(tree, entries);
    return entries;
  }

  async snapshotOf(tree: string): Promise<Snapshot> {
    return this.snapshot(await this.entriesOf(tree));
  }

  async snapshot(entries: Entries): Promise<Snapshot> {
    await this.markLfs(entries);
    return Snapshot.of(entries, this.blobs);
  }

  private async markLfs(entries: Entries): Promise<void> {
    const rules = attributeFiles(entries);
    const texts = await Promise.all([...rules.values()].map(({ id }) => this.blobs.read(id)));
    if (!texts.some((text) => text.includes("filter=lfs"))) return;
    const place = this.overlay(this.scratch("index"));
    await setIndex(place, rules);
    const input = zeroEnded([...entries.keys()]);
    const answers = await gitList(place, ["check-attr", "--cached", "-z", "--stdin", "filter"], { input });
    for (let at = 0; at < answers.length; at += 3) {
      const entry = answers[at + 2] === "lfs" ? entries.get(answers[at] ?? "") : undefined;
      if (entry) entry.lfs = true;
    }
  }

  /** Makes sure that git has a snapshot's content at these paths, be it held in memory or missing from a partial clone. */
  async save(files: Snapshot, paths: readonly string[]): Promise<void> {
    await this.missing.fetch(paths.flatMap((path) => files.blob(path) ?? []));
    const blobs = await Promise.all(paths.filter((path) => files.holds(path)).map((path) => files.bytes(path)));
    if (blobs.length === 0) return;
    const input = Buffer.concat(blobs.flatMap((bytes) => [Buffer.from("blob\n"), importData(bytes)]));
    await git(this, ["fast-import", "--quiet"], { input });
  }

  close(): void {
    this.blobs.close();
  }
}

/** A name in another encoding does not survive decoding, so a fix of that file would be written to a new one. */
export function hasUtf8Name(row: string): boolean {
  return !row.includes("\uFFFD");
}

export function attributeFiles(entries: Entries): Entries {
  const found: Entries = new Map();
  entries.forEach((entry, path) => {
    if (path.endsWith(".gitattributes") && entry.mode !== "160000") found.set(path, entry);
  });
  return found;
}

/** A `data` command of `git fast-import`. */
export function importData(content: string | Buffer): Buffer {
  const bytes = Buffer.from(content);
  return Buffer.concat([Buffer.from(`data ${bytes.length}\n`), bytes, Buffer.from("\n")]);
}

/** Puts entries into an index. */
export async function setIndex(place: GitContext, entries: Iterable<readonly [string, FileEntry]>): Promise<void> {
  const rows = [...entries].map(([path, { mode, id }]) => `${mode} ${id}\t${path}`);
  await git(place, ["update-index", "--replace", "-z", "--index-info"], { input: zeroEnded(rows) });
}

async function readIndex(place: GitContext, paths: readonly string[]): Promise<Entries> {
  const entries: Entries = new Map();
  // A long list of paths would not fit on a command line.
  for (const row of await gitList(place, ["ls-files", "--stage", "-z", "--", ...(paths.length > 200 ? [] : paths)])) {
    const tab = row.indexOf("\t");
    entries.set(row.slice(tab + 1), { mode: row.slice(0, 6), id: row.slice(7, tab - 2) });
  }
  return entries;
}

/** Hashes files of a working tree as `git add` would, and gives their entries. A missing file has none. */
export async function stage(place: GitContext, paths: readonly string[]): Promise<Entries> {
  const input = zeroEnded(paths);
  await git(place, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { input });
  return readIndex(place, paths);
}
