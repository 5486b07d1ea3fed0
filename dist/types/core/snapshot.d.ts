import { type BlobId, type ObjectFormat } from "./hash.js";
export declare const FILE_MODE = "100644";
export declare const EXECUTABLE_MODE = "100755";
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
export type Change = {
path: string;
content: string | null;
mode?: string;
};
/** Where a snapshot's unchanged content comes from. */
export type Blobs = {
readonly format: ObjectFormat;
read(id: BlobId): Promise<Uint8Array>;
size(id: BlobId): Promise<number>;
};
/** An immutable view of the files: git's content, plus changes held in memory. */
export declare class Snapshot {
private readonly gitFiles;
/** Null for a file that was removed. */
private readonly inMemory;
private sorted?;
private constructor();
static of(entries: ReadonlyMap<string, FileEntry>, blobs: Blobs): Snapshot;
entry(path: string): FileEntry | undefined;
blob(path: string): BlobId | null;
kind(path: string): FileKind | undefined;
/** Every path, sorted. Snapshots that add and remove no file share one array, which callers use as a cache key. */
paths(): readonly string[];
/** The paths inside a directory, at any depth. */
below(directory: string): readonly string[];
startingWith(start: string): readonly string[];
private hasBelow;
bytes(path: string): Promise<Uint8Array>;
size(path: string): Promise<number>;
/** An error calls the file `shown`. */
text(path: string, shown?: string): Promise<string>;
/** The text of a regular file, or undefined where there is none. */
textIfAny(path: string): Promise<string | undefined>;
private required;
with(changes: readonly Change[]): Snapshot;
/** Adds files that git ignores. Only a run sees them: its steps and its commands go by `withoutIgnored`. */
withIgnored(added: ReadonlyMap<string, FileEntry>): Snapshot;
/** Adds the committed files of another repository, in a folder that has none here. They count as ignored ones. */
withMounted(folder: string, other: Snapshot): Snapshot;
withoutIgnored(): Snapshot;
idOf(content: string): BlobId;
/** The paths at which two snapshots differ, sorted. */
differences(other: Snapshot): string[];
/** What turns an earlier snapshot into this one. */
changesSince(earlier: Snapshot): Promise<Change[]>;
/** Whether the content at a path is held in memory only, and so is in no object store yet. */
holds(path: string): boolean;
}
