import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { ancestors } from "../../core/paths.js";
import { isProgram, pathWithin, removeInside, statsOf, walk } from "../disk-paths.js";
import { isEnvFile } from "./find-dependencies.js";

/** Why a path is copied. Only what the task `named` may be a file of secrets. */
export type Origin = "named" | "installed" | "tracked";

// Files that name the checkout by its absolute path: editable Python installs, and the scripts of an environment.
const NAMES_THE_CHECKOUT = /(\.pth|\.egg-link|\/__editable__[^/]*\.py|\/\.?bin\/[^/]+)$/;
const LARGEST_SCRIPT = 1 << 20;
// Bundler keeps a gem server's password under the server's name, beside the place of the installed gems.
const BUNDLER_LOGIN = /^"?BUNDLE_\w+__\w+"?:.*\n?/gm;

const DIRECTORY = "directory";

/**
 * What the workbench holds beside the snapshot: dependencies, build output, submodules and LFS files. It can put them
 * back as they were, so that nothing that an untrusted command did to them can make a later check pass.
 */
export class Extras {
  /** What the user's dependencies link to outside the checkout. A tracked link is never among them. */
  readonly linked = new Set<string>();
  private marks = new Map<string, string>();
  /** Paths that task code made or changed, whose copies are in `kept`. */
  private readonly own = new Set<string>();

  constructor(
    private readonly checkout: string,
    private readonly bench: string,
    private readonly kept: string,
    /** Where the workbench appears to commands. */
    private readonly seenAt: string,
  ) {}

  async copy(roots: readonly string[], origin: Origin): Promise<void> {
    const isRoot = new Set(roots);
    await walk(this.checkout, roots, (path, stats) => {
      if (basename(path) === ".git" || (origin !== "named" && !stats.isDirectory() && isEnvFile(path))) return false;
      if (isRoot.has(path)) this.makeWayTo(path);
      if (!statsOf(join(this.bench, path))) this.place(this.checkout, path, stats);
      if (origin !== "tracked" && stats.isSymbolicLink()) this.noteLink(path, isRoot.has(path));
      return true;
    });
  }

  /** Puts a tracked link in place, leading where it led from the checkout. */
  link(path: string, target: string): void {
    mkdirSync(dirname(join(this.bench, path)), { recursive: true });
    symlinkSync(this.redirect(path, target), join(this.bench, path));
  }

  /** Makes what is on the workbench now the state to go back to. */
  async keep(roots: readonly string[]): Promise<void> {
    const marks = new Map<string, string>();
    await walk(this.bench, roots, (path, stats) => {
      marks.set(path, markOf(stats));
      if (this.marks.get(path) === markOf(stats)) return true;
      this.own.add(path);
      removeInside(this.kept, path);
      mkdirSync(dirname(join(this.kept, path)), { recursive: true });
      copyOne(join(this.bench, path), join(this.kept, path), stats);
      return true;
    });
    for (const ancestor of roots.flatMap(ancestors)) marks.set(ancestor, DIRECTORY);
    this.marks = marks;
  }

  /** `roots` are all that the workbench holds beside the snapshot, whose own paths `isTaken` tells. */
  async restore(roots: readonly string[], isTaken: (path: string) => boolean): Promise<void> {
    const intact = new Set<string>();
    await walk(this.bench, roots, (path, stats) => {
      if (this.marks.get(path) === markOf(stats)) intact.add(path);
      else removeInside(this.bench, path);
      return intact.has(path);
    });
    for (const path of [...this.marks.keys()].filter((path) => !intact.has(path)).sort()) {
      const source = this.own.has(path) ? this.kept : this.checkout;
      const stats = statsOf(join(source, path));
      if (!stats || [path, ...ancestors(path)].some(isTaken)) continue;
      mkdirSync(dirname(join(this.bench, path)), { recursive: true });
      this.place(source, path, stats);
    }
  }

  /** Where the trusted version of a path is, if task code made it. */
  keptAt(path: string): string | undefined {
    return this.own.has(path) && this.marks.has(path) ? this.kept : undefined;
  }

  /**
   * Makes a link's target lead from the workbench where it led from the checkout. One into the checkout becomes
   * relative, and so finds the fix both inside the sandbox and outside it.
   */
  redirect(path: string, target: string): string {
    const absolute = resolve(dirname(join(this.checkout, path)), target);
    const within = pathWithin(this.checkout, absolute);
    if (within === undefined) return absolute;
    const here = dirname(join(this.bench, path));
    return resolve(here, target) === join(this.bench, within)
      ? target
      : relative(here, join(this.bench, within)) || ".";
  }

  private makeWayTo(path: string): void {
    mkdirSync(dirname(join(this.bench, path)), { recursive: true });
    for (const ancestor of ancestors(path)) this.marks.set(ancestor, DIRECTORY);
  }

  /** A whole folder of dependencies may be a link, and so is a virtual environment's interpreter. */
  private noteLink(path: string, isRoot: boolean): void {
    const target = resolve(dirname(join(this.checkout, path)), readlinkSync(join(this.checkout, path)));
    const needed = isRoot || (basename(dirname(path)) === "bin" && isProgram(target));
    if (needed && pathWithin(this.checkout, target) === undefined) this.linked.add(target);
  }

  private place(source: string, path: string, stats: Stats): void {
    const [from, to] = [join(source, path), join(this.bench, path)];
    if (source === this.checkout && stats.isSymbolicLink()) symlinkSync(this.redirect(path, readlinkSync(from)), to);
    else if (!copyOne(from, to, stats)) return;
    if (stats.isFile() && stats.size < LARGEST_SCRIPT) this.adapt(path, stats);
    this.marks.set(path, markOf(lstatSync(to)));
  }

  private adapt(path: string, stats: Stats): void {
    const file = join(this.bench, path);
    // Latin-1 keeps every other byte.
    const rewrite = (change: (text: string) => string): void => {
      const text = readFileSync(file, "latin1");
      const changed = text.includes("\0") ? text : change(text);
      if (changed === text) return;
      removeInside(this.bench, path);
      writeFileSync(file, changed, { encoding: "latin1", mode: stats.mode });
    };
    const bytes = (text: string): string => Buffer.from(text).toString("latin1");
    if (/(^|\/)\.bundle\/config$/.test(path)) rewrite((text) => text.replace(BUNDLER_LOGIN, ""));
    else if (this.seenAt !== this.checkout && NAMES_THE_CHECKOUT.test(path)) {
      // Otherwise a test would import the checkout's files, which hold no fix.
      const old = new RegExp(
        `(?<![\\w.-])${bytes(this.checkout).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\w.-])`,
        "g",
      );
      rewrite((text) => text.replace(old, () => bytes(this.seenAt)));
    }
  }
}

/** No program can set the change time, so this notices an edit that keeps the size and the date. */
function markOf(stats: Stats): string {
  return stats.isDirectory() ? DIRECTORY : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** False for what cannot be copied, such as a socket. */
function copyOne(from: string, to: string, stats: Stats): boolean {
  if (stats.isDirectory()) mkdirSync(to, { recursive: true });
  else if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  else if (stats.isFile()) {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    utimesSync(to, stats.atime, stats.mtime);
  } else return false;
  return true;
}
