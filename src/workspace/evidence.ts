import { matcher } from "../core/globs.js";
import { blobId, fileHash, hash } from "../core/hash.js";
import { fromRoot, fromTop, isHidden } from "../core/paths.js";
import type { FileKind, Snapshot } from "../core/snapshot.js";

/**
 * Names something that a hook learnt of a snapshot: a file's content, what kind of thing a path is, which files match
 * some globs, or the content of all of those. The keys that a hook used tell whether its result is still good on other
 * files. With a digest for each they are a unit's evidence, and are stored, so their form cannot change.
 */
export type EvidenceKey = string;

/** A digest for each key. */
type Evidence = Record<string, string>;

export type Listing = { root: string; globs: readonly string[]; ignore: readonly string[]; all: boolean };

/** What one call of a hook read, and from which snapshot. */
export type Reads = { start: Snapshot; evidenceKeys: ReadonlySet<EvidenceKey>; ranCommand: boolean };

export const contentKey = (path: string): EvidenceKey => `read:${path}`;

export const kindKey = (path: string): EvidenceKey => `kind:${path}`;

export const listKey = ({ root, globs, ignore, all }: Listing): EvidenceKey =>
  `list:${JSON.stringify([root, globs, ignore, all])}`;

export const watchKey = (root: string, globs: readonly string[]): EvidenceKey =>
  `text:${JSON.stringify([root, globs, [], true])}`;

export const isWatchKey = (key: EvidenceKey): boolean => key.startsWith("text:");

/** The file whose content a key stands for, if it stands for one. */
export function pathRead(key: EvidenceKey): string | undefined {
  return key.startsWith("read:") ? subjectOf(key) : undefined;
}

/** The file or directory that a key is about, if it is about a single one. */
export function pathOfKey(key: EvidenceKey): string | undefined {
  return key.startsWith("kind:") ? subjectOf(key) : pathRead(key);
}

function subjectOf(key: EvidenceKey): string {
  return key.slice(key.indexOf(":") + 1);
}

export function visibleKind(files: Snapshot, path: string): FileKind | undefined {
  return isHidden(path) ? undefined : files.kind(path);
}

/** `matches` takes paths from the top of the repository. */
type ParsedListing = Listing & { matches(path: string): boolean };

function parseListing(key: EvidenceKey): ParsedListing {
  const [root, globs, ignore, all]: [string, string[], string[], boolean] = JSON.parse(subjectOf(key));
  const matchesName = matcher(globs, ignore);
  const matches = (path: string): boolean => {
    const name = fromRoot(root, path);
    return name !== undefined && matchesName(name) && !isHidden(path);
  };
  return { root, globs, ignore, all, matches };
}

/** The plain names with which a glob starts, as `docs/api` in `docs/api/*.md`. */
const LITERAL_START = /^\.?\w[\w. -]*(?:\/\.?\w[\w. -]*)*(?=\/|$)/;

/** The paths that a listing's globs can match, going by the folders that they start with. */
function candidatePaths(files: Snapshot, { root, globs }: Listing): readonly string[] {
  const starts = globs.map((glob) => fromTop(root, LITERAL_START.exec(glob)?.[0] ?? ""));
  return starts.includes("") ? files.paths() : [...new Set(starts.flatMap((start) => [start, ...files.below(start)]))];
}

type Listed = { paths: readonly string[]; digest?: string };

/** The digest of the watched files in the snapshot for which it was last worked out. */
type Watched = { listing: ParsedListing; files: Snapshot; digest: bigint };

export type IgnoredFiles = { readIgnored(files: Snapshot, path: string): Promise<Buffer | undefined> };

/** Works out what an evidence key stands for in a snapshot, and remembers the results that are costly. */
export class EvidenceReader {
  /** Keyed by the array of all paths, which snapshots share until a file is added or removed. */
  private readonly lists = new WeakMap<readonly string[], Map<EvidenceKey, Listed>>();
  private readonly watched = new Map<EvidenceKey, Watched>();

  constructor(private readonly workspace: IgnoredFiles) {}

  /** The paths that a `listKey` stands for, from the listing's root. */
  list(files: Snapshot, key: EvidenceKey): readonly string[] {
    return this.listed(files, key).paths;
  }

  /** Whether a hook would read the same in these files as it did. One that ran a command may have read anything. */
  wouldReadTheSame({ start, evidenceKeys, ranCommand }: Reads, files: Snapshot): boolean {
    return ranCommand ? start.differences(files).length === 0 : this.sameInBoth(start, files, evidenceKeys);
  }

  sameInBoth(a: Snapshot, b: Snapshot, keys: Iterable<EvidenceKey>): boolean {
    if (a === b) return true;
    for (const key of keys) if (this.digestInSnapshot(a, key) !== this.digestInSnapshot(b, key)) return false;
    return true;
  }

  /** The evidence to store: each key with its digest. */
  async collect(files: Snapshot, keys: Iterable<EvidenceKey>): Promise<Evidence> {
    const evidence: Evidence = {};
    for (const key of [...keys].sort()) {
      evidence[key] = this.digestInSnapshot(files, key) ?? (await this.digestOfIgnored(files, key));
    }
    return evidence;
  }

  async isUnchanged(files: Snapshot, evidence: Evidence): Promise<boolean> {
    for (const [key, digest] of Object.entries(evidence)) {
      if ((this.digestInSnapshot(files, key) ?? (await this.digestOfIgnored(files, key))) !== digest) return false;
    }
    return true;
  }

  /** Undefined for the content of a file that is not in the snapshot. It may be an ignored one on the disk. */
  private digestInSnapshot(files: Snapshot, key: EvidenceKey): string | undefined {
    if (key.startsWith("kind:")) return visibleKind(files, subjectOf(key)) ?? "none";
    if (key.startsWith("read:")) {
      const id = files.blob(subjectOf(key));
      return id ? fileHash(id) : undefined;
    }
    if (isWatchKey(key)) return this.digestOfWatched(files, key);
    const listed = this.listed(files, key);
    listed.digest ??= hash(listed.paths.join("\0"));
    return listed.digest;
  }

  private async digestOfIgnored(files: Snapshot, key: EvidenceKey): Promise<string> {
    const bytes = await this.workspace.readIgnored(files, subjectOf(key));
    return bytes ? fileHash(blobId(bytes, "sha1")) : "none";
  }

  private listed(files: Snapshot, key: EvidenceKey): Listed {
    const known = this.lists.get(files.paths()) ?? new Map<EvidenceKey, Listed>();
    this.lists.set(files.paths(), known);
    let listed = known.get(key);
    if (!listed) {
      const { root, all, matches } = parseListing(key);
      const found = files.below(root).filter((path) => matches(path) && (all || files.kind(path) === "file"));
      listed = { paths: root === "" ? found : found.map((path) => path.slice(root.length + 1)) };
      known.set(key, listed);
    }
    return listed;
  }

  /** An XOR of a hash for each file. Every fix makes a new snapshot, and this can be updated from the few that differ. */
  private digestOfWatched(files: Snapshot, key: EvidenceKey): string {
    const last = this.watched.get(key);
    if (last?.files === files) return last.digest.toString(16);
    const listing = last?.listing ?? parseListing(key);
    const changed = last ? files.differences(last.files) : candidatePaths(files, listing);
    let digest = last?.digest ?? 0n;
    for (const path of changed.filter(listing.matches))
      digest ^= hashOfFile(last?.files, path) ^ hashOfFile(files, path);
    this.watched.set(key, { listing, files, digest });
    return digest.toString(16);
  }
}

function hashOfFile(files: Snapshot | undefined, path: string): bigint {
  const id = files?.blob(path);
  return id ? BigInt(`0x${hash(`${path}\0${id}`)}`) : 0n;
}
