import { firstIndexFrom } from "./binary-search.js";
import { FileError, NotTextError } from "./errors.js";
import { type BlobId, blobId, type ObjectFormat } from "./hash.js";
import { decodeText } from "./text.js";

export const FILE_MODE = "100644";
export const EXECUTABLE_MODE = "100755";

export type FileEntry = {
  id: BlobId;
  mode: string;
  lfs?: true;
  /** The size of a large file that git does not hold. Its id is that of a stand-in, which changes when the file does. */
  large?: number;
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

type Held = FileEntry & { content: string };

/** What snapshots that grew from the same start share, so that it is worked out once. */
class Start {
  private sorted?: string[];

  constructor(
    readonly entries: ReadonlyMap<string, FileEntry>,
    readonly blobs: Blobs,
  ) {}

  get paths(): readonly string[] {
    this.sorted ??= [...this.entries.keys()].sort();
    return this.sorted;
  }
}

/** An immutable view of the files: git's content, plus changes held in memory. */
export class Snapshot {
  private sorted?: readonly string[];

  private constructor(
    private readonly start: Start,
    private readonly held: ReadonlyMap<string, Held | null>,
  ) {}

  static of(entries: ReadonlyMap<string, FileEntry>, blobs: Blobs): Snapshot {
    return new Snapshot(new Start(entries, blobs), new Map());
  }

  entry(path: string): FileEntry | undefined {
    const held = this.held.size > 0 ? this.held.get(path) : undefined;
    return held === undefined ? this.start.entries.get(path) : (held ?? undefined);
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

  /** Every path, sorted. Snapshots that hold the same paths as their start give the same array. */
  paths(): readonly string[] {
    if (!this.sorted) {
      const added = [...this.held].filter(([path, held]) => held && !this.start.entries.has(path));
      this.sorted =
        added.length === 0 && ![...this.held.values()].includes(null)
          ? this.start.paths
          : [...this.start.paths.filter((path) => this.held.get(path) !== null), ...added.map(([path]) => path)].sort();
    }
    return this.sorted;
  }

  /** The paths inside a directory, at any depth. */
  below(directory: string): readonly string[] {
    const paths = this.paths();
    if (directory === "") return paths;
    // "0" is the character after "/".
    return paths.slice(firstIndexFrom(paths, `${directory}/`, String), firstIndexFrom(paths, `${directory}0`, String));
  }

  private hasBelow(directory: string): boolean {
    const paths = this.paths();
    return paths[firstIndexFrom(paths, `${directory}/`, String)]?.startsWith(`${directory}/`) ?? false;
  }

  async bytes(path: string): Promise<Buffer> {
    const held = this.held.get(path);
    if (held) return Buffer.from(held.content);
    const { id, large } = this.required(path);
    if (large) throw new NotTextError(path, "is binary, or too large to be read before git add");
    return this.start.blobs.read(id);
  }

  async size(path: string): Promise<number> {
    const held = this.held.get(path);
    if (held) return Buffer.byteLength(held.content);
    const { id, large } = this.required(path);
    return large ?? this.start.blobs.size(id);
  }

  async text(path: string): Promise<string> {
    return this.held.get(path)?.content ?? decodeText(await this.bytes(path), path);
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
    const held = new Map(this.held);
    for (const { path, content, mode } of changes) {
      if (content === null) held.set(path, null);
      else held.set(path, { id: this.idOf(content), mode: mode ?? this.entry(path)?.mode ?? FILE_MODE, content });
    }
    return new Snapshot(this.start, held);
  }

  idOf(content: string): BlobId {
    return blobId(Buffer.from(content), this.start.blobs.format);
  }

  /** The paths at which two snapshots differ, sorted. */
  differences(other: Snapshot): string[] {
    const candidates =
      this.start === other.start ? [...this.held.keys(), ...other.held.keys()] : [...this.paths(), ...other.paths()];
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
    return Boolean(this.held.get(path));
  }
}
