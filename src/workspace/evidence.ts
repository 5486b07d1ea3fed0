import type { Span } from "../core/find-quote.js";
import { isNegated, matcher } from "../core/globs.js";
import { blobId, compare, fileHash, hash } from "../core/hash.js";
import type { LineRange } from "../core/line-range.js";
import { fromRoot, fromTop, isHidden } from "../core/paths.js";
import type { FileKind, Snapshot } from "../core/snapshot.js";
import { describeContentChange, describeKindChange } from "./describe-changes.js";
import { FileLines } from "./file-lines.js";
import {
  carryThrough,
  findAgain,
  formatSeenLines,
  isTakenFrom,
  joinSpans,
  parseSeenLines,
  stillStands,
} from "./seen-lines.js";

/**
 * Names something that a hook learnt of a snapshot: a file's content or some lines of it, what kind of thing a path is,
 * which files match some globs, or the content of all of those. The keys that a hook used tell whether its result is
 * still good on other files. With a digest for each they are a unit's evidence, and are stored, so their form cannot change.
 */
export type EvidenceKey = string;

/** A digest for each key. */
type Evidence = Record<string, string>;

/** How something within the evidence has changed, in a form for the judge. The path is from the top of the repository. */
export type EvidenceChange = { path: string; diff: string };

/** Beyond this, judging afresh is likely to cost less than reading the changes. */
const MOST_BYTES_OF_CHANGES = 24_000;

export type Listing = { root: string; globs: readonly string[]; ignore: readonly string[]; all: boolean };

/** What one call of a hook read, and from which snapshot. */
export type Reads = { start: Snapshot; evidenceKeys: ReadonlySet<EvidenceKey>; ranCommand: boolean };

export const contentKey = (path: string): EvidenceKey => `read:${path}`;

/** This one is never stored: `collect` joins all the ranges of a file under its `linesKey`. */
export const rangeKey = (path: string, [first, last]: LineRange): EvidenceKey => `range ${first} ${last}:${path}`;

const isRangeKey = (key: EvidenceKey): boolean => key.startsWith("range ");

function spanOf(key: EvidenceKey): Span {
  const [, first, last] = key.split(/[ :]/, 3);
  return { start: Number(first) - 1, end: Number(last) };
}

const linesKey = (path: string): EvidenceKey => `lines:${path}`;

const isLinesKey = (key: EvidenceKey): boolean => key.startsWith("lines:");

export const kindKey = (path: string): EvidenceKey => `kind:${path}`;

export const listKey = ({ root, globs, ignore, all }: Listing): EvidenceKey =>
  `list:${JSON.stringify([root, globs, ignore, all])}`;

export const watchKey = (root: string, globs: readonly string[]): EvidenceKey =>
  `text:${JSON.stringify([root, globs, [], true])}`;

export const isWatchKey = (key: EvidenceKey): boolean => key.startsWith("text:");

/** The file whose content a key stands for, whole or in part, if it stands for one. */
export function pathRead(key: EvidenceKey): string | undefined {
  return key.startsWith("read:") || isRangeKey(key) || isLinesKey(key) ? subjectOf(key) : undefined;
}

/** For a key that stands for some lines of a file, that of the whole file. Any other key stays as it is. */
export function wholeFileKey(key: EvidenceKey): EvidenceKey {
  return isRangeKey(key) || isLinesKey(key) ? contentKey(subjectOf(key)) : key;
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

/** Of a missing file only its absence is noted. The digest of its content would be taken from an ignored file. */
export function keyOfWholeOrAbsent(files: Snapshot, path: string): EvidenceKey {
  return visibleKind(files, path) === "file" ? contentKey(path) : kindKey(path);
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

/**
 * The plain characters with which a glob starts, as `docs/api` in `docs/api/*.md`. It stops short of a character that
 * a later one may make optional, as the slash is in `docs/**`.
 */
const LITERAL_START = /^\.?\w(?:[\w/ -]|\.(?!\.?\/))*(?<!\/)/;

/** The paths that a listing's globs can match, going by how they start. They are sorted. */
function candidatePaths(files: Snapshot, { root, globs }: Listing): readonly string[] {
  // A choice, as in `docs/a.md|README.md`, has a second start.
  const startOf = (glob: string): string => (glob.includes("|") ? "" : (LITERAL_START.exec(glob)?.[0] ?? ""));
  const starts = [...new Set(globs.filter((glob) => !isNegated(glob)).map(startOf))].sort();
  const widest = starts.filter((start) => !starts.some((other) => other !== start && start.startsWith(other)));
  const ranges = widest.map((start) => (start === "" ? files.below(root) : files.startingWith(fromTop(root, start))));
  return ranges.length === 1 ? (ranges[0] ?? []) : ranges.flat();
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
  private readonly lines = new FileLines();

  constructor(private readonly workspace: IgnoredFiles) {}

  /** The paths that a `listKey` stands for, from the listing's root. */
  list(files: Snapshot, key: EvidenceKey): readonly string[] {
    return this.listed(files, key).paths;
  }

  /** Whether a hook would read the same in these files as it did. One that ran a command may have read anything. */
  wouldReadTheSame({ start, evidenceKeys, ranCommand }: Reads, files: Snapshot): boolean {
    return ranCommand ? start.differences(files).length === 0 : this.sameInBoth(start, files, evidenceKeys);
  }

  /** This goes by whole files, even where only some lines were seen. */
  sameInBoth(a: Snapshot, b: Snapshot, keys: Iterable<EvidenceKey>): boolean {
    if (a === b) return true;
    for (const key of keys) if (this.digestInSnapshot(a, key) !== this.digestInSnapshot(b, key)) return false;
    return true;
  }

  /** The evidence to store: each key with its digest. */
  async collect(files: Snapshot, keys: Iterable<EvidenceKey>): Promise<Evidence> {
    const digests = new Map<EvidenceKey, string>();
    const seen = new Map<string, Span[]>();
    for (const key of keys) {
      if (isRangeKey(key)) {
        const spans = seen.get(subjectOf(key)) ?? [];
        spans.push(spanOf(key));
        seen.set(subjectOf(key), spans);
      } else {
        const whole = wholeFileKey(key);
        digests.set(whole, this.digestInSnapshot(files, whole) ?? (await this.digestOfIgnored(files, whole)));
      }
    }
    for (const [path, spans] of seen) {
      if (!digests.has(contentKey(path))) digests.set(...(await this.evidenceOfLines(files, path, spans)));
    }
    return Object.fromEntries([...digests].sort(([a], [b]) => compare(a, b)));
  }

  async isUnchanged(files: Snapshot, evidence: Evidence): Promise<boolean> {
    for (const [key, digest] of Object.entries(evidence)) {
      // Most keys are settled without a promise, which keeps an idle run quick.
      if (!this.isPlainlySame(files, key, digest) && !(await this.holds(files, key, digest))) return false;
    }
    return true;
  }

  /**
   * All that either evidence covers, as it is in `files`. Lines that have changed since they were seen are followed
   * through the diff from `previous`. If that does not hold them, their whole file becomes evidence.
   */
  async merge(earlier: Evidence, added: Evidence, files: Snapshot, previous?: Snapshot): Promise<Evidence> {
    const keys = new Set<EvidenceKey>();
    for (const [key, digest] of [...Object.entries(earlier), ...Object.entries(added)]) {
      if (!isLinesKey(key)) {
        keys.add(key);
        continue;
      }
      const path = subjectOf(key);
      const spans = await this.findLines(path, digest, files, previous);
      if (!spans) keys.add(keyOfWholeOrAbsent(files, path));
      for (const { start, end } of spans ?? []) keys.add(rangeKey(path, [start + 1, end]));
    }
    return this.collect(files, keys);
  }

  refresh(evidence: Evidence, files: Snapshot, previous?: Snapshot): Promise<Evidence> {
    return this.merge(evidence, {}, files, previous);
  }

  /**
   * What has changed within the evidence, sorted by path. Undefined if `previous` does not hold the old form of something
   * that changed, or if the changes are too large or are not text.
   */
  async changesIn(evidence: Evidence, previous: Snapshot, files: Snapshot): Promise<EvidenceChange[] | undefined> {
    const diffs = new Map<string, string>();
    let bytes = 0;
    for (const [key, digest] of Object.entries(evidence)) {
      if (await this.holds(files, key, digest)) continue;
      if (!(await this.holds(previous, key, digest))) return undefined;
      const isOfContent = pathRead(key) !== undefined || isWatchKey(key);
      const seenLines = isLinesKey(key) ? digest : undefined;
      for (const path of this.changedPaths(key, previous, files)) {
        const diff = isOfContent
          ? await describeContentChange(this.lines, { previous, files }, path, seenLines)
          : describeKindChange(previous, files, path);
        if (diff === undefined) return undefined;
        // Several keys may be about one path, and the longest account holds the others.
        const known = diffs.get(path);
        if (known !== undefined && known.length >= diff.length) continue;
        bytes += Buffer.byteLength(path + diff) - (known === undefined ? 0 : Buffer.byteLength(path + known));
        if (bytes > MOST_BYTES_OF_CHANGES) return undefined;
        diffs.set(path, diff);
      }
    }
    return [...diffs].sort(([a], [b]) => compare(a, b)).map(([path, diff]) => ({ path, diff }));
  }

  /** The paths behind a key whose digest differs between two snapshots. */
  private changedPaths(key: EvidenceKey, previous: Snapshot, files: Snapshot): string[] {
    const single = pathOfKey(key);
    if (single !== undefined) return [single];
    const { root, matches } = parseListing(key);
    if (isWatchKey(key)) {
      return files.differences(previous).filter((path) => matches(path) && files.blob(path) !== previous.blob(path));
    }
    const before = new Set(this.list(previous, key));
    const after = new Set(this.list(files, key));
    return [...before, ...after]
      .filter((path) => before.has(path) !== after.has(path))
      .map((path) => fromTop(root, path));
  }

  private isPlainlySame(files: Snapshot, key: EvidenceKey, digest: string): boolean {
    const now = this.digestInSnapshot(files, key);
    return now !== undefined && isLinesKey(key) ? isTakenFrom(digest, now) : now === digest;
  }

  /** Whether one piece of evidence is true of these files. */
  private async holds(files: Snapshot, key: EvidenceKey, digest: string): Promise<boolean> {
    if (this.isPlainlySame(files, key, digest)) return true;
    if (isLinesKey(key)) {
      const index = await this.lines.index(files, subjectOf(key));
      return index !== undefined && (parseSeenLines(digest)?.every((run) => stillStands(run, index)) ?? false);
    }
    return this.digestInSnapshot(files, key) === undefined && (await this.digestOfIgnored(files, key)) === digest;
  }

  private async evidenceOfLines(files: Snapshot, path: string, seen: readonly Span[]): Promise<[EvidenceKey, string]> {
    const id = files.blob(path);
    const index = await this.lines.index(files, path);
    const spans = joinSpans(seen, index?.lineCount ?? 0);
    const isPart = spans.some(({ start, end }) => end - start !== index?.lineCount);
    if (id && index && isPart) return [linesKey(path), formatSeenLines(fileHash(id), spans, index)];
    const key = keyOfWholeOrAbsent(files, path);
    return [key, this.digestInSnapshot(files, key) ?? "none"];
  }

  /** Where the lines of a `linesKey` are now. Undefined if any of them cannot be traced. */
  private async findLines(
    path: string,
    digest: string,
    files: Snapshot,
    previous?: Snapshot,
  ): Promise<Span[] | undefined> {
    const runs = parseSeenLines(digest);
    const index = await this.lines.index(files, path);
    if (!runs || !index) return undefined;
    const spans: Span[] = [];
    for (const run of runs) {
      let span = findAgain(run, index);
      if (!span && previous) {
        const oldIndex = await this.lines.index(previous, path);
        const oldSpan = oldIndex && findAgain(run, oldIndex);
        const diff = oldSpan && (await this.lines.diff(previous, files, path));
        if (oldSpan && diff) span = carryThrough(diff.changes, oldSpan);
      }
      if (!span) return undefined;
      spans.push(span);
    }
    return spans;
  }

  /** Undefined for the content of a file that is not in the snapshot. It may be an ignored one on the disk. */
  private digestInSnapshot(files: Snapshot, key: EvidenceKey): string | undefined {
    if (key.startsWith("kind:")) return visibleKind(files, subjectOf(key)) ?? "none";
    const path = pathRead(key);
    if (path !== undefined) {
      const id = files.blob(path);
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
      const listing = parseListing(key);
      const { root, all, matches } = listing;
      const found = candidatePaths(files, listing).filter(
        (path) => matches(path) && (all || files.kind(path) === "file"),
      );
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
