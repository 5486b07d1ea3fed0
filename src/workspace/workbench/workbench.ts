import { AsyncLocalStorage } from "node:async_hooks";
import { existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { hasCode } from "../../core/errors.js";
import { ancestors, fromTop, isHidden } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Store } from "../../git/private-store.js";
import { makeWritable, removeEmptyParents, removeInside } from "../disk-paths.js";
import { isBuildCache } from "./build-caches.js";
import { CacheFolder } from "./cache-folder.js";
import { ExtraFiles } from "./copy-ignored-files.js";
import { FileTimes } from "./file-times.js";
import { findDependencies } from "./find-dependencies.js";
import { type WorkbenchChanges, WorkbenchIndex } from "./track-changes.js";

/** One use of the workbench, during which nobody else has it. */
export type Visit = {
  /** Identifies one call of a hook. Its untrusted commands see what its earlier ones left in ignored directories. */
  visitor: object;
  /** Task code is trusted, and what it builds stays. The agent's `bash` and a shell `verify` are not. */
  trusted: boolean;
  /** Whether its commands are task code's or a setting's. Only those may fill build caches, on the checkout's own files. */
  mayFillCaches: boolean;
  /** The snapshot to put on the workbench. A function, since it may change while the visit waits. */
  files(): Snapshot;
  /** Takes the changes that count towards a fix. Without it they are dropped. */
  collect?: (left: WorkbenchChanges) => void;
};

type ActiveVisit = { visit: Visit; queueNested: LimitFunction; ended: boolean };

/** A private copy of the checkout for commands. It is copied once, and after that only updated to each snapshot. */
export class Workbench {
  readonly directory: string;
  readonly cacheFolder: CacheFolder;
  /** The kinds of commands that have had their chance to fill the build caches. */
  readonly warmedUpFor = new Set<string>();
  private readonly fileTimes: FileTimes;
  private readonly index: WorkbenchIndex;
  private readonly extraFiles: ExtraFiles;
  private readonly queue = pLimit(1);
  private readonly activeVisit = new AsyncLocalStorage<ActiveVisit>();
  /** What the workbench holds, except at `dirtyPaths`. Undefined if every file has to be written. */
  private snapshot?: Snapshot;
  private readonly dirtyPaths = new Set<string>();
  /** Paths that are not in our index: those copied from the checkout, and redirected links. */
  private readonly unindexedPaths = new Set<string>();
  private hasDependencies = false;
  /** The visitor whose untrusted commands may have changed the extra files. */
  private taintedBy?: object;
  /** Whether the extra files may have trusted changes that are not backed up. */
  private needsBackup = false;
  /** Whether nothing that a model wrote can have run since the latest visit began, so that its build caches stay. */
  private fillingCaches = false;

  constructor(
    private readonly store: Store,
    /** Globs of the ignored paths that the task asked for, from the top of the repository. */
    private readonly requested: readonly string[],
    mountedAtCheckout: boolean,
    /** The checkout's own files, which hold no fix and no stand-in. */
    private readonly untouchedFiles: () => Promise<Snapshot>,
  ) {
    const home = store.scratch("workbench");
    for (const folder of ["files", "kept"]) mkdirSync(join(home, folder), { recursive: true });
    this.directory = realpathSync(join(home, "files"));
    this.index = new WorkbenchIndex(store, join(home, "index"), this.directory);
    this.cacheFolder = new CacheFolder(realpathSync(home));
    this.fileTimes = new FileTimes(this.directory);
    const checkout = store.checkout.top;
    const backup = realpathSync(join(home, "kept"));
    this.extraFiles = new ExtraFiles(checkout, this.directory, backup, mountedAtCheckout ? checkout : this.directory);
  }

  /** What the installed dependencies link to outside the checkout. */
  get linkTargets(): string[] {
    return [...this.extraFiles.linkTargets];
  }

  /** Whether the build caches that the current visit fills will stay. */
  get keepsCaches(): boolean {
    return this.fillingCaches;
  }

  /** Whether what the current visit writes outside ignored paths becomes part of a fix. */
  get collectsChanges(): boolean {
    return this.activeVisit.getStore()?.visit.collect !== undefined;
  }

  async isUntouched(files: Snapshot): Promise<boolean> {
    return files
      .withoutIgnored()
      .differences(await this.untouchedFiles())
      .every(isHidden);
  }

  /** Gives `use` the workbench to itself, updated to the snapshot. `use` may make visits of its own. */
  visit<T>(visit: Visit, use: () => Promise<T>): Promise<T> {
    const outer = this.activeVisit.getStore();
    if (!outer || outer.ended) return this.queue(() => this.enterUseAndLeave(visit, use));
    // The outer visit drops all changes when it ends, so a nested one can use the files as they are.
    const wantsSameFiles = visit.files() === outer.visit.files();
    if (!outer.visit.collect && wantsSameFiles) {
      this.fillingCaches &&= visit.mayFillCaches;
      return outer.queueNested(() => this.runAsActiveVisit(outer.visit, use));
    }
    return outer.queueNested(async () => {
      await this.leave(outer.visit);
      try {
        return await this.enterUseAndLeave(visit, use);
      } finally {
        await this.enter(outer.visit);
      }
    });
  }

  /** The directory that holds the trusted copy of an ignored path. Undefined if the checkout's own is to be read. */
  directoryWithTrustedCopy(path: string): string | undefined {
    if (this.taintedBy) return this.extraFiles.backupDirectoryOf(path);
    return existsSync(join(this.directory, path)) ? this.directory : undefined;
  }

  private async enterUseAndLeave<T>(visit: Visit, use: () => Promise<T>): Promise<T> {
    await this.enter(visit);
    try {
      return await this.runAsActiveVisit(visit, use);
    } finally {
      await this.leave(visit);
    }
  }

  private async runAsActiveVisit<T>(visit: Visit, use: () => Promise<T>): Promise<T> {
    const active: ActiveVisit = { visit, queueNested: pLimit(1), ended: false };
    try {
      return await this.activeVisit.run(active, use);
    } finally {
      active.ended = true;
      // A nested command that nobody awaited still has the workbench, so wait for the queue to empty.
      await active.queueNested(() => {});
    }
  }

  private async enter(visit: Visit): Promise<void> {
    try {
      await this.prepareFor(visit);
    } catch (error) {
      // An earlier command may have left a directory read-only.
      if (!hasCode(error, "EACCES", "EPERM")) throw error;
      makeWritable(this.directory);
      makeWritable(this.cacheFolder.directory);
      await this.prepareFor(visit);
    }
  }

  private async prepareFor(visit: Visit): Promise<void> {
    // Which ignored files a command gets is decided by `findDependencies`, and no change to one may join a fix.
    const files = visit.files().withoutIgnored();
    // What this visitor's earlier commands left is not undone, and could write to a cache.
    const continues = this.taintedBy === visit.visitor && !visit.trusted;
    const mayFillCaches = visit.mayFillCaches && (this.fillingCaches || !continues);
    await this.updateTo(files);
    if (!continues) await this.protectExtraFiles(files, visit);
    await (this.fillingCaches ? this.cacheFolder.keep() : this.cacheFolder.restore());
    this.fillingCaches = mayFillCaches && (await this.isUntouched(files));
  }

  private async leave({ collect }: Visit): Promise<void> {
    const isIndexed = (path: string): boolean =>
      ![path, ...ancestors(path)].some((part) => this.unindexedPaths.has(part));
    const files = this.snapshot;
    // Should git fail here, the next visit starts from a new copy of every file.
    this.snapshot = undefined;
    const changed = new Map([...(await this.index.changedPaths())].filter(([path]) => isIndexed(path)));
    for (const path of changed.keys()) this.dirtyPaths.add(path);
    this.snapshot = files;
    if (collect && files) collect(await this.index.readChanges(files, changed));
  }

  private async updateTo(files: Snapshot): Promise<void> {
    const outdated = this.snapshot ? files.differences(this.snapshot) : files.paths();
    const paths = [...new Set([...outdated, ...this.dirtyPaths])].sort();
    // On the first visit there is nothing to remove.
    const toRemove = this.hasDependencies ? paths : [];
    for (const path of toRemove) this.remove(path);
    const forGitToWrite: string[] = [];
    for (const path of paths) {
      if (!files.entry(path) || isHidden(path)) continue;
      if (await this.writeIfSpecial(files, path)) this.unindexedPaths.add(path);
      else forGitToWrite.push(path);
    }
    // Writing a path replaces its entry, so most visits need no call of git to forget any.
    const rewritten = new Set(forGitToWrite);
    await this.index.forget(toRemove.filter((path) => !rewritten.has(path)));
    await this.index.write(files, forGitToWrite);
    await this.index.refresh(this.fileTimes.advance(forGitToWrite));
    if (!this.hasDependencies) await this.copyDependencies(files);
    this.hasDependencies = true;
    this.snapshot = files;
    this.dirtyPaths.clear();
  }

  private remove(path: string): void {
    this.fileTimes.noteOldVersion(path);
    removeInside(this.directory, path);
    removeEmptyParents(this.directory, path);
    this.unindexedPaths.delete(path);
  }

  /** Writes a link that needs a new target, a submodule, or an LFS or large file. False for what git can write. */
  private async writeIfSpecial(files: Snapshot, path: string): Promise<boolean> {
    const kind = files.kind(path);
    if (kind === "file" && !files.entry(path)?.large) return false;
    if (kind !== "link") {
      await this.extraFiles.copy([path], "tracked");
      return true;
    }
    const target = (await files.bytes(path)).toString();
    if (this.extraFiles.redirectLink(path, target) === target) return false;
    removeInside(this.directory, path);
    this.extraFiles.writeLink(path, target);
    this.needsBackup = true;
    return true;
  }

  private async copyDependencies(files: Snapshot): Promise<void> {
    const { installed, requested } = await findDependencies(this.store.checkout, files, this.requested);
    await this.extraFiles.copy(installed, "installed");
    await this.extraFiles.copy(requested, "requested");
    for (const path of [...installed, ...requested]) this.unindexedPaths.add(path);
    this.hideFromLinters(files, [...installed, ...requested]);
  }

  /** Ruff, ripgrep and their like obey `.gitignore` only beside a `.git`, which the workbench lacks. They obey `.ignore` anywhere. */
  private hideFromLinters(files: Snapshot, ignored: readonly string[]): void {
    if (ignored.length === 0 || files.kind(".ignore") || this.unindexedPaths.has(".ignore")) return;
    const patterns = ignored.map((path) => `/${path.replace(/[\\*?[\] ]/g, "\\$&")}\n`);
    writeFileSync(join(this.directory, ".ignore"), patterns.join(""));
    this.unindexedPaths.add(".ignore");
    this.needsBackup = true;
  }

  /** Undoes what earlier untrusted commands did, and backs up what trusted ones built before untrusted ones run. */
  private async protectExtraFiles(files: Snapshot, { visitor, trusted }: Visit): Promise<void> {
    if (this.taintedBy) {
      const isWrittenByGit = (path: string): boolean =>
        files.entry(path) !== undefined && !this.unindexedPaths.has(path);
      const stays = (path: string): boolean => this.fillingCaches && isBuildCache(files, path);
      await this.extraFiles.restore(this.extraRoots(files), isWrittenByGit, stays);
    } else if (!trusted && this.needsBackup) {
      await this.extraFiles.backUp(this.extraRoots(files));
    }
    this.taintedBy = trusted ? undefined : visitor;
    this.needsBackup = trusted;
  }

  /**
   * The topmost paths on the workbench that are not in our index. Git cannot be asked: it would not list a pipe or a
   * `.git`, and commands can change what it ignores.
   */
  private extraRoots(files: Snapshot, directory = ""): string[] {
    return readdirSync(join(this.directory, directory), { withFileTypes: true }).flatMap((entry) => {
      const path = fromTop(directory, entry.name);
      if (this.unindexedPaths.has(path) || isHidden(entry.name)) return [path];
      if (files.entry(path)) return [];
      return entry.isDirectory() && files.kind(path) === "directory" ? this.extraRoots(files, path) : [path];
    });
  }
}
