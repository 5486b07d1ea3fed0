import { AsyncLocalStorage } from "node:async_hooks";
import { existsSync, mkdirSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { hasCode } from "../../core/errors.js";
import { ancestors, fromTop, isHidden } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Store } from "../../git/private-store.js";
import { pruneAbove, removeInside, unlock } from "../disk-paths.js";
import { Extras } from "./copy-ignored-files.js";
import { findDependencies } from "./find-dependencies.js";
import { BenchIndex, type Left } from "./track-changes.js";

export type Visit = {
  /** One hook's call. Its untrusted commands see what its earlier ones left in ignored directories. */
  visitor: object;
  /** Task code is trusted, and what it builds stays. The agent's `bash` and a shell `verify` are not. */
  trusted: boolean;
  /** The snapshot, asked for when the visit's turn comes. */
  files(): Snapshot;
  /** Takes the changes that count towards a fix. Without it they are dropped. */
  collect?: (left: Left) => void;
};

/** A visit in progress, and the queue of those that it makes itself. */
type Stay = { visit: Visit; inner: LimitFunction; over: boolean };

/** A private copy of the checkout for commands. It is copied once, and after that only brought to each snapshot. */
export class Workbench {
  readonly directory: string;
  private readonly index: BenchIndex;
  private readonly extras: Extras;
  private readonly oneAtATime = pLimit(1);
  private readonly current = new AsyncLocalStorage<Stay>();
  private at?: Snapshot;
  private hasDependencies = false;
  /** Paths that may not be as they are in `at`. */
  private readonly strayed = new Set<string>();
  /** Paths that are copied from the checkout or redirected, and so are not in our index. */
  private readonly foreign = new Set<string>();
  private taintedBy?: object;
  private unkept = false;

  constructor(
    private readonly store: Store,
    /** Ignored paths that the task asked for, from the top of the repository. */
    private readonly named: readonly string[],
    mountedAtCheckout: boolean,
  ) {
    const home = store.scratch("workbench");
    for (const folder of ["files", "kept"]) mkdirSync(join(home, folder), { recursive: true });
    this.directory = realpathSync(join(home, "files"));
    this.index = new BenchIndex(store, join(home, "index"), this.directory);
    const { top } = store.checkout;
    this.extras = new Extras(
      top,
      this.directory,
      realpathSync(join(home, "kept")),
      mountedAtCheckout ? top : this.directory,
    );
  }

  /** What the installed dependencies link to outside the checkout. */
  get linked(): string[] {
    return [...this.extras.linked];
  }

  /** Gives `use` the workbench to itself, brought to the snapshot. `use` may make visits of its own. */
  visit<T>(visit: Visit, use: () => Promise<T>): Promise<T> {
    const outer = this.current.getStore();
    if (!outer || outer.over) return this.oneAtATime(() => this.stay(visit, use));
    // Where changes are dropped, that happens once, at the end.
    if (!outer.visit.collect) return outer.inner(() => this.hosting(outer.visit, use));
    return outer.inner(async () => {
      await this.leave(outer.visit);
      try {
        return await this.stay(visit, use);
      } finally {
        await this.enter(outer.visit);
      }
    });
  }

  /** The folder that holds the version of an ignored path that task code built, if it built one. */
  builtAt(path: string): string | undefined {
    if (this.taintedBy) return this.extras.keptAt(path);
    return existsSync(join(this.directory, path)) ? this.directory : undefined;
  }

  private async stay<T>(visit: Visit, use: () => Promise<T>): Promise<T> {
    await this.enter(visit);
    try {
      return await this.hosting(visit, use);
    } finally {
      await this.leave(visit);
    }
  }

  private async hosting<T>(visit: Visit, use: () => Promise<T>): Promise<T> {
    const stay: Stay = { visit, inner: pLimit(1), over: false };
    try {
      return await this.current.run(stay, use);
    } finally {
      stay.over = true;
      // A command that nobody waited for still has the workbench.
      await stay.inner(() => {});
    }
  }

  private async enter(visit: Visit): Promise<void> {
    const prepare = async (files = visit.files()): Promise<void> => {
      await this.bringTo(files);
      await this.admit(files, visit);
    };
    await prepare().catch((error: unknown) => {
      if (!hasCode(error, "EACCES", "EPERM")) throw error;
      unlock(this.directory);
      return prepare();
    });
  }

  private async leave({ collect }: Visit): Promise<void> {
    const isForeign = (path: string): boolean => [path, ...ancestors(path)].some((part) => this.foreign.has(part));
    const files = this.at;
    // Should git fail here, the next visit starts from a new copy of every file.
    this.at = undefined;
    const strays = new Map([...(await this.index.strays())].filter(([path]) => !isForeign(path)));
    for (const path of strays.keys()) this.strayed.add(path);
    this.at = files;
    if (collect && files) collect(await this.index.collect(files, strays));
  }

  private async bringTo(files: Snapshot): Promise<void> {
    const paths = [...new Set([...(this.at ? files.differences(this.at) : files.paths()), ...this.strayed])].sort();
    if (this.hasDependencies) {
      for (const path of paths) this.remove(path);
      await this.index.forget(paths);
    }
    const ordinary: string[] = [];
    for (const path of paths) {
      if (files.entry(path) && !isHidden(path) && !(await this.placeForeign(files, path))) ordinary.push(path);
    }
    await this.index.write(files, ordinary);
    if (!this.hasDependencies) await this.copyDependencies(files);
    [this.at, this.hasDependencies] = [files, true];
    this.strayed.clear();
  }

  private remove(path: string): void {
    removeInside(this.directory, path);
    pruneAbove(this.directory, path);
    this.foreign.delete(path);
  }

  private async placeForeign(files: Snapshot, path: string): Promise<boolean> {
    const kind = files.kind(path);
    if (kind === "link") {
      const target = (await files.bytes(path)).toString();
      if (this.extras.redirect(path, target) === target) return false;
      removeInside(this.directory, path);
      this.extras.link(path, target);
      this.unkept = true;
    } else if (kind !== "file" || files.entry(path)?.large) await this.extras.copy([path], "tracked");
    else return false;
    this.foreign.add(path);
    return true;
  }

  private async copyDependencies(files: Snapshot): Promise<void> {
    const { installed, asked } = await findDependencies(this.store.checkout, files, this.named);
    await this.extras.copy(installed, "installed");
    await this.extras.copy(asked, "named");
    for (const path of [...installed, ...asked]) this.foreign.add(path);
  }

  /** Undoes what another's untrusted commands left, and saves what trusted ones built before untrusted ones come. */
  private async admit(files: Snapshot, { visitor, trusted }: Visit): Promise<void> {
    if (this.taintedBy === visitor && !trusted) return;
    const isTaken = (path: string): boolean => files.entry(path) !== undefined && !this.foreign.has(path);
    if (this.taintedBy) await this.extras.restore(this.extraRoots(files), isTaken);
    else if (!trusted && this.unkept) await this.extras.keep(this.extraRoots(files));
    [this.taintedBy, this.unkept] = [trusted ? undefined : visitor, trusted];
  }

  /** All that is here beside our index. Git would not list a pipe or a `.git`, and commands can change what it ignores. */
  private extraRoots(files: Snapshot, directory = ""): string[] {
    return readdirSync(join(this.directory, directory), { withFileTypes: true }).flatMap((found) => {
      const path = fromTop(directory, found.name);
      if (this.foreign.has(path) || isHidden(found.name)) return path;
      if (files.entry(path)) return [];
      return found.isDirectory() && files.kind(path) === "directory" ? this.extraRoots(files, path) : path;
    });
  }
}
