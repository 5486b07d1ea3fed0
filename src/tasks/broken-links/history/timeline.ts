import { posix } from "node:path";
import type { FileChange } from "../../../index.js";
import { cached, lazy } from "../cached.js";
import { groupBy } from "../group-by.js";
import type { Page } from "../page/pages.js";
import { folderOf, isInside, withoutEnding } from "../paths.js";
import { foldName } from "../repair/similar-names.js";
import type { RepositoryFacts } from "../repository-facts.js";
import type { OldPages } from "./old-pages.js";

/** A commit, or with no id the work that is not committed yet. */
export type Step = { id?: string; changes: readonly FileChange[] };

/** `step` is the index of the step that made it. */
export type Change = FileChange & { step: number };

/** Limits on how much of one file's past is read. */
const MOST_VERSIONS = 500;
const MOST_CHARACTERS = 16_000_000;

/**
 * The files at each moment of the past. Steps count from the newest, and so do moments: moment 0 is now, and step `n`
 * turned moment `n + 1` into moment `n`.
 */
export class Timeline {
  private readonly byPath: Map<string, Change[]>;
  private readonly today: Set<string>;

  constructor(
    readonly steps: readonly Step[],
    private readonly oldPages: OldPages,
    readonly project: RepositoryFacts,
  ) {
    const all = steps.flatMap(({ changes }, step) => changes.map((change) => ({ ...change, step })));
    this.byPath = groupBy(all, ({ path }) => path);
    this.today = new Set(project.paths);
  }

  /** Newest first. */
  changesOf(path: string): readonly Change[] {
    return this.byPath.get(path) ?? [];
  }

  changesIn(step: number): readonly FileChange[] {
    return this.steps[step]?.changes ?? [];
  }

  has(path: string, moment: number): boolean {
    const next = this.changeAfter(path, moment);
    return next ? next.before !== undefined : this.today.has(path);
  }

  /** Undefined where there was no file, or no text. */
  pageAt(path: string, moment: number): Promise<Page | undefined> {
    const next = this.changeAfter(path, moment);
    if (!next) return this.today.has(path) ? this.pageToday(path) : Promise.resolve(undefined);
    return next.before === undefined ? Promise.resolve(undefined) : this.oldPages.read(path, next.before);
  }

  /** How many versions of a file are worth reading, going by its size at one moment. */
  async mostVersions(path: string, moment: number): Promise<number> {
    const length = (await this.pageAt(path, moment))?.text.length || 1;
    return Math.min(MOST_VERSIONS, Math.ceil(MOST_CHARACTERS / length));
  }

  /** Yields changes of one file, oldest first. The texts that they left are asked for ahead, many in one fetch. */
  async *withTexts(changes: readonly Change[]): AsyncGenerator<Change> {
    const [first] = changes;
    const size = first?.after ? await this.mostVersions(first.path, first.step + 1) : 1;
    for (let from = 0; from < changes.length; from += size) {
      const batch = changes.slice(from, from + size);
      await Promise.all(batch.map(({ path, step }) => this.pageAt(path, step)));
      yield* batch;
    }
  }

  /** The files that lie or ever lay in a folder. */
  readonly everBelow: (folder: string) => string[] = cached((folder) =>
    this.everyPath().filter((path) => isInside(folder, path)),
  );

  /** The files that have or ever had the name with which a path or an address ends. */
  everNamed(path: string): readonly string[] {
    return this.byName().get(nameOf(path)) ?? [];
  }

  private changeAfter(path: string, moment: number): Change | undefined {
    return this.changesOf(path).findLast(({ step }) => step < moment);
  }

  private pageToday(path: string): Promise<Page | undefined> {
    return this.project.pages.read(this.project.files, path);
  }

  private readonly everyPath = lazy(() => [...new Set([...this.today, ...this.byPath.keys()])].sort());
  private readonly byName = lazy(() => groupBy(this.everyPath(), nameOf));
}

/** What a page is called in its address: no extension, number or date, and for an index the name of its folder. */
export function nameOf(path: string): string {
  const plain = withoutEnding(path);
  const stem = foldName(posix.basename(plain)).replace(/(?:\.[a-z][\w-]*)+$/, "");
  if (/^(?:_?index|readme)$/.test(stem) && folderOf(plain) !== "") return nameOf(folderOf(plain));
  return stem.replace(/^(?:\d+[-.])+(?=.)/, "");
}
