import type { Evidence } from "../core/entry.js";
import { blobId, fileHash, hash } from "../core/hash.js";
import { isHidden, matcher } from "../core/paths.js";
import type { FileKind, Snapshot } from "../core/snapshot.js";
import type { Workspace } from "./workspace.js";

/**
 * Something that a hook asked of a snapshot: `read:<path>`, `kind:<path>` or `list:<arguments>`. The same questions are a
 * unit's evidence, tell whether a turn still stands on newer files, and say which hashes a fix can have changed.
 */
export type Question = string;

export const readQuestion = (path: string): Question => `read:${path}`;
export const kindQuestion = (path: string): Question => `kind:${path}`;

export type Listing = { root: string; globs: readonly string[]; ignore: readonly string[]; all: boolean };
export const listQuestion = ({ root, globs, ignore, all }: Listing): Question =>
  `list:${JSON.stringify([root, globs, ignore, all])}`;

/** The file whose content a question is about, if it is about one. */
export function pathRead(question: Question): string | undefined {
  return question.startsWith("read:") ? question.slice(5) : undefined;
}

export function visibleKind(files: Snapshot, path: string): FileKind | undefined {
  return isHidden(path) ? undefined : files.kind(path);
}

type Listed = { paths: readonly string[]; digest?: string };

export class Answers {
  /** Keyed by the array of all paths, which snapshots share until a file is added or removed. */
  private readonly lists = new WeakMap<readonly string[], Map<Question, Listed>>();

  constructor(private readonly workspace: Workspace) {}

  /** Paths from the listing's root. */
  list(files: Snapshot, question: Question): readonly string[] {
    return this.listed(files, question).paths;
  }

  private listed(files: Snapshot, question: Question): Listed {
    const known = this.lists.get(files.paths()) ?? new Map<Question, Listed>();
    this.lists.set(files.paths(), known);
    let listed = known.get(question);
    if (!listed) {
      const [root, globs, ignore, all]: [string, string[], string[], boolean] = JSON.parse(question.slice(5));
      const [matches, cut] = [matcher(globs, ignore), root === "" ? 0 : root.length + 1];
      const found = files
        .below(root)
        .filter((path) => matches(path.slice(cut)) && !isHidden(path) && (all || files.kind(path) === "file"));
      listed = { paths: cut === 0 ? found : found.map((path) => path.slice(cut)) };
      known.set(question, listed);
    }
    return listed;
  }

  /** Undefined for a file that is not in the snapshot, whose answer is on the disk. */
  private known(files: Snapshot, question: Question): string | undefined {
    const path = question.slice(5);
    if (question.startsWith("kind:")) return visibleKind(files, path) ?? "none";
    if (question.startsWith("read:")) {
      const id = files.blob(path);
      return id ? fileHash(id) : undefined;
    }
    const listed = this.listed(files, question);
    listed.digest ??= hash(listed.paths.join("\0"));
    return listed.digest;
  }

  private async onDisk(files: Snapshot, question: Question): Promise<string> {
    const bytes = await this.workspace.readIgnored(files, question.slice(5));
    return bytes ? fileHash(blobId(bytes, "sha1")) : "none";
  }

  agree(a: Snapshot, b: Snapshot, questions: Iterable<Question>): boolean {
    if (a === b) return true;
    for (const question of questions) if (this.known(a, question) !== this.known(b, question)) return false;
    return true;
  }

  async evidence(files: Snapshot, questions: Iterable<Question>): Promise<Evidence> {
    const evidence: Evidence = {};
    for (const question of [...questions].sort()) {
      evidence[question] = this.known(files, question) ?? (await this.onDisk(files, question));
    }
    return evidence;
  }

  async stands(files: Snapshot, evidence: Evidence): Promise<boolean> {
    for (const [question, answer] of Object.entries(evidence)) {
      if ((this.known(files, question) ?? (await this.onDisk(files, question))) !== answer) return false;
    }
    return true;
  }
}
