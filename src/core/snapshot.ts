import { firstIndexFrom } from "./binary-search.js";
import { FileError, NotTextError } from "./errors.js";
import { type BlobId, blobId, type ObjectFormat } from "./hash.js";
import { SortedMap } from "./sorted-map.js";
import { decodeText } from "./text.js";

export const FILE_MODE = "100644";
export const EXECUTABLE_MODE = "100755";

export type FileEntry = {
  id: BlobId;
  mode: string;
  lfs?: true;
  /** The size of a large file that git does not hold. Its id is that of a stand-in, which changes when the file does. */
  large?: number;
  /** Git ignores it, or it belongs to a second checkout. It is only there to be read: see `Snapshot.withIgnored`. */
  ignored?: true;
};
export type FileKind = "file" | "directory" | "link" | "submodule" | "lfs";

/** A file's new text, or its removal. The path is from the top of the repository. With no mode, the file keeps its own. */
export type Change = { path: string; content: string | null; mode?: string };

/** Where a snapshot's unchanged content comes from. */
export type Blobs = {
  readonly format: ObjectFormat;
  read(id: BlobId): Promise<Buffer>;
  size(id: BlobId): Promise<number>;
};

type FileInMemory = FileEntry & { content: string };

/** The files as git has them. Snapshots that grew from the same one share this. */
type GitFiles = { readonly entries: SortedMap<FileEntry>; readonly blobs: Blobs; readonly withoutIgnored?: GitFiles };

/** A page that many others link to is read for each of them. Its text lasts as long as `Blobs` keeps its bytes. */
const texts = new WeakMap<Buffer, string>();

/** An immutable view of the files: git's content, plus changes held in memory. */
export class Snapshot {
  private sorted?: readonly string[];

  private constructor(
    private readonly gitFiles: GitFiles,
    /** Null for a file that was removed. */
    private readonly inMemory: ReadonlyMap<string, FileInMemory | null>,
  ) {}

  static of(entries: ReadonlyMap<string, FileEntry>, blobs: Blobs): Snapshot {
    return new Snapshot(
      { entries: entries instanceof SortedMap ? entries : SortedMap.from(entries), blobs },
      new Map(),
    );
  }

  entry(path: string): FileEntry | undefined {
    const changed = this.inMemory.size > 0 ? this.inMemory.get(path) : undefined;
    return changed === undefined ? this.gitFiles.entries.get(path) : (changed ?? undefined);
  }

  blob(path: string): BlobId | null {
    return this.entry(path)?.id ?? null;
  }

  kind(path: string): FileKind | undefined {
    const entry = this.entry(path);
    if (!entry) return path === "" || this.hasBelow(path) ? "directory" : undefined;
    if (entry.lfs) return "lfs";
    if (entry.mode === "120000") return "link";
    return entry.mode === "160000" ? "submodule" : "file";
  }

  /** Every path, sorted. Snapshots that add and remove no file share one array, which callers use as a cache key. */
  paths(): readonly string[] {
    if (!this.sorted) {
      const { entries } = this.gitFiles;
      const paths = entries.sortedKeys;
      const added = [...this.inMemory.keys()].filter((path) => this.inMemory.get(path) && !entries.get(path));
      const isKept = (path: string): boolean => this.inMemory.get(path) !== null;
      const hasSamePaths = added.length === 0 && ![...this.inMemory.values()].includes(null);
      this.sorted = hasSamePaths ? paths : [...paths.filter(isKept), ...added].sort();
    }
    return this.sorted;
  }

  /** The paths inside a directory, at any depth. */
  below(directory: string): readonly string[] {
    return this.startingWith(directory === "" ? "" : `${directory}/`);
  }

  startingWith(start: string): readonly string[] {
    const paths = this.paths();
    if (start === "") return paths;
    const firstBeyond = start.slice(0, -1) + String.fromCharCode(start.charCodeAt(start.length - 1) + 1);
    return paths.slice(firstIndexFrom(paths, start, String), firstIndexFrom(paths, firstBeyond, String));
  }

  private hasBelow(directory: string): boolean {
    const paths = this.paths();
    return paths[firstIndexFrom(paths, `${directory}/`, String)]?.startsWith(`${directory}/`) ?? false;
  }

  async bytes(path: string): Promise<Buffer> {
    const changed = this.inMemory.get(path);
    if (changed) return Buffer.from(changed.content);
    const { id, large } = this.required(path);
    if (large) throw new NotTextError(path, "is binary, or too large to be read before git add");
    return this.gitFiles.blobs.read(id);
  }

  async size(path: string): Promise<number> {
    const changed = this.inMemory.get(path);
    if (changed) return Buffer.byteLength(changed.content);
    const { id, large } = this.required(path);
    return large ?? this.gitFiles.blobs.size(id);
  }

  /** An error calls the file `shown`. */
  async text(path: string, shown = path): Promise<string> {
    const changed = this.inMemory.get(path);
    if (changed) return changed.content;
    const bytes = await this.bytes(path);
    const text = texts.get(bytes) ?? decodeText(bytes, shown);
    texts.set(bytes, text);
    return text;
  }

  /** The text of a regular file, or undefined where there is none. */
  async textIfAny(path: string): Promise<string | undefined> {
    if (this.kind(path) !== "file") return undefined;
    return this.text(path).catch((error: unknown) => {
      if (error instanceof FileError) return undefined;
      throw error;
    });
  }

  private required(path: string): FileEntry {
    const entry = this.entry(path);
    if (!entry) throw new FileError(`${path} does not exist.`);
    return entry;
  }

  with(changes: readonly Change[]): Snapshot {
    if (changes.length === 0) return this;
    const changed = new Map(this.inMemory);
    for (const { path, content, mode } of changes) {
      if (content === null) changed.set(path, null);
      else changed.set(path, { id: this.idOf(content), mode: mode ?? this.entry(path)?.mode ?? FILE_MODE, content });
    }
    return new Snapshot(this.gitFiles, changed);
  }

  /** Adds files that git ignores. Only a run sees them: its steps and its commands go by `withoutIgnored`. */
  withIgnored(added: ReadonlyMap<string, FileEntry>): Snapshot {
    const { entries, blobs, withoutIgnored = this.gitFiles } = this.gitFiles;
    const marked = new Map([...added].map(([path, entry]): [string, FileEntry] => [path, { ...entry, ignored: true }]));
    return new Snapshot({ entries: entries.with(marked), blobs, withoutIgnored }, this.inMemory);
  }

  /** Adds the committed files of another repository, in a folder that has none here. They count as ignored ones. */
  withMounted(folder: string, other: Snapshot): Snapshot {
    const { entries, blobs: own, withoutIgnored = this.gitFiles } = this.gitFiles;
    // A submodule's own entry makes way for its files.
    const added = new Map<string, FileEntry | undefined>([[folder, undefined]]);
    for (const path of other.paths()) added.set(`${folder}/${path}`, { ...other.required(path), ignored: true });
    const ids = new Set([...added.values()].map((entry) => entry?.id));
    const holderOf = (id: BlobId): Blobs => (ids.has(id) ? other.gitFiles.blobs : own);
    const blobs: Blobs = {
      format: own.format,
      read: (id) => holderOf(id).read(id),
      size: (id) => holderOf(id).size(id),
    };
    return new Snapshot({ entries: entries.with(added), blobs, withoutIgnored }, this.inMemory);
  }

  withoutIgnored(): Snapshot {
    return this.gitFiles.withoutIgnored ? new Snapshot(this.gitFiles.withoutIgnored, this.inMemory) : this;
  }

  idOf(content: string): BlobId {
    return blobId(Buffer.from(content), this.gitFiles.blobs.format);
  }

  /** The paths at which two snapshots differ, sorted. */
  differences(other: Snapshot): string[] {
    const candidates =
      this.gitFiles === other.gitFiles
        ? [...this.inMemory.keys(), ...other.inMemory.keys()]
        : [...this.paths(), ...other.paths()];
    return [...new Set(candidates)]
      .filter((path) => this.blob(path) !== other.blob(path) || this.entry(path)?.mode !== other.entry(path)?.mode)
      .sort();
  }

  /** What turns an earlier snapshot into this one. */
  changesSince(earlier: Snapshot): Promise<Change[]> {
    return Promise.all(
      this.differences(earlier).map(async (path): Promise<Change> => {
        const entry = this.entry(path);
        if (!entry) return { path, content: null };
        const keepsMode = entry.mode === (earlier.entry(path)?.mode ?? FILE_MODE);
        return { path, content: await this.text(path), ...(keepsMode ? {} : { mode: entry.mode }) };
      }),
    );
  }

  /** Whether the content at a path is held in memory only, and so is in no object store yet. */
  holds(path: string): boolean {
    return Boolean(this.inMemory.get(path));
  }
}
