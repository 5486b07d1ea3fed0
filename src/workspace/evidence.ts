import type { Evidence } from "../core/evidence.js";
import { matcher } from "../core/globs.js";
import { blobId, fileHash, hash } from "../core/hash.js";
import { fromRoot, fromTop, isHidden } from "../core/paths.js";
import type { FileKind, Snapshot } from "../core/snapshot.js";
import type { Workspace } from "./workspace.js";

/**
 * Something that a hook asked of a snapshot: `read:<path>`, `kind:<path>`, `list:<arguments>` or `text:<arguments>`. The
 * same questions are a unit's evidence, tell whether a turn still stands on newer files, and say which hashes a fix can
 * have changed.
 */
export type EvidenceKey = string;

export const contentKey = (path: string): EvidenceKey => `read:${path}`;
export const kindKey = (path: string): EvidenceKey => `kind:${path}`;

export type Listing = { root: string; globs: readonly string[]; ignore: readonly string[]; all: boolean };
export const listKey = ({ root, globs, ignore, all }: Listing): EvidenceKey =>
  `list:${JSON.stringify([root, globs, ignore, all])}`;

/** About the content of all the files that a listing gives. */
export const watchKey = (root: string, globs: readonly string[]): EvidenceKey =>
  `text:${JSON.stringify([root, globs, [], true])}`;
export const isWatchKey = (question: EvidenceKey): boolean => question.startsWith("text:");

/** The file whose content a question is about, if it is about one. */
export function pathRead(question: EvidenceKey): string | undefined {
  return question.startsWith("read:") ? question.slice(5) : undefined;
}

export function visibleKind(files: Snapshot, path: string): FileKind | undefined {
  return isHidden(path) ? undefined : files.kind(path);
}

type Listed = { paths: readonly string[]; digest?: string };

/** The files that a question watches, as they were in the snapshot that it was last put to. */
type Watched = { files: Snapshot; digest: bigint; matches(path: string): boolean };

/** `matches` takes paths from the top of the repository. */
function parseListing(question: EvidenceKey): { root: string; all: boolean; matches(path: string): boolean } {
  const [root, globs, ignore, all]: [string, string[], string[], boolean] = JSON.parse(question.slice(5));
  const matchesName = matcher(globs, ignore);
  const matches = (path: string): boolean => {
    const name = fromRoot(root, path);
    return name !== undefined && matchesName(name) && !isHidden(path);
  };
  return { root, all, matches };
}

/** The paths that a question's globs can match, going by the folders that they start with. */
function pathsUnder(files: Snapshot, question: EvidenceKey): readonly string[] {
  const [root, globs]: [string, string[]] = JSON.parse(question.slice(5));
  const starts = globs.map((glob) => fromTop(root, /^\.?\w[\w. -]*(?:\/\.?\w[\w. -]*)*(?=\/|$)/.exec(glob)?.[0] ?? ""));
  return starts.includes("") ? files.paths() : [...new Set(starts.flatMap((start) => [start, ...files.below(start)]))];
}

export class EvidenceReader {
  /** Keyed by the array of all paths, which snapshots share until a file is added or removed. */
  private readonly lists = new WeakMap<readonly string[], Map<EvidenceKey, Listed>>();
  private readonly watched = new Map<EvidenceKey, Watched>();

  constructor(private readonly workspace: Workspace) {}

  /** Paths from the listing's root. */
  list(files: Snapshot, question: EvidenceKey): readonly string[] {
    return this.listed(files, question).paths;
  }

  private listed(files: Snapshot, question: EvidenceKey): Listed {
    const known = this.lists.get(files.paths()) ?? new Map<EvidenceKey, Listed>();
    this.lists.set(files.paths(), known);
    let listed = known.get(question);
    if (!listed) {
      const { root, all, matches } = parseListing(question);
      const found = files.below(root).filter((path) => matches(path) && (all || files.kind(path) === "file"));
      listed = { paths: root === "" ? found : found.map((path) => path.slice(root.length + 1)) };
      known.set(question, listed);
    }
    return listed;
  }

  /** Every fix makes a new snapshot, so the digest is one that can be updated from the few files that differ. */
  private watchedDigest(files: Snapshot, question: EvidenceKey): string {
    const last = this.watched.get(question);
    const { matches } = last ?? parseListing(question);
    const share = (snapshot: Snapshot | undefined, path: string): bigint => {
      const id = snapshot?.blob(path);
      return id ? BigInt(`0x${hash(`${path}\0${id}`)}`) : 0n;
    };
    let digest = last?.digest ?? 0n;
    if (last?.files !== files) {
      for (const path of (last ? files.differences(last.files) : pathsUnder(files, question)).filter(matches)) {
        digest ^= share(last?.files, path) ^ share(files, path);
      }
      this.watched.set(question, { files, digest, matches });
    }
    return digest.toString(16);
  }

  /** Undefined for a file that is not in the snapshot, whose answer is on the disk. */
  private known(files: Snapshot, question: EvidenceKey): string | undefined {
    const path = question.slice(5);
    if (question.startsWith("kind:")) return visibleKind(files, path) ?? "none";
    if (question.startsWith("read:")) {
      const id = files.blob(path);
      return id ? fileHash(id) : undefined;
    }
    if (isWatchKey(question)) return this.watchedDigest(files, question);
    const listed = this.listed(files, question);
    listed.digest ??= hash(listed.paths.join("\0"));
    return listed.digest;
  }

  private async onDisk(files: Snapshot, question: EvidenceKey): Promise<string> {
    const bytes = await this.workspace.readIgnored(files, question.slice(5));
    return bytes ? fileHash(blobId(bytes, "sha1")) : "none";
  }

  agree(a: Snapshot, b: Snapshot, questions: Iterable<EvidenceKey>): boolean {
    if (a === b) return true;
    for (const question of questions) if (this.known(a, question) !== this.known(b, question)) return false;
    return true;
  }

  async evidence(files: Snapshot, questions: Iterable<EvidenceKey>): Promise<Evidence> {
    const evidence: Evidence = {};
    for (const question of [...questions].sort()) {
      evidence[question] = this.known(files, question) ?? (await this.onDisk(files, question));
    }
    return evidence;
  }

  async isUnchanged(files: Snapshot, evidence: Evidence): Promise<boolean> {
    for (const [question, answer] of Object.entries(evidence)) {
      if ((this.known(files, question) ?? (await this.onDisk(files, question))) !== answer) return false;
    }
    return true;
  }
}
