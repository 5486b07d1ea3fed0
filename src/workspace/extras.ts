import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { ancestors } from "../core/paths.js";

const INSTALLED = /(^|\/)(node_modules|\.yarn|\.?venv|target|dist|build)\//;
// A project may keep its own files in a directory of these names, so only one that is ignored as a whole counts.
const INSTALLED_IF_WHOLE =
  /(^|\/)(bower_components|__pypackages__|[^/]+\.egg-info|\.tox|\.nox|\.pixi|vendor|\.bundle|_build|out|lib|bin|obj|deps|\.dart_tool|\.build|Pods|\.next|\.nuxt|\.svelte-kit)\/$/;
const BUILT_FILE = /(^|\/)(node_modules|\.?venv|\.pnp(\.\w+)+|[^/]+\.(so|pyd|dylib|node))$/;

/** Whether an ignored path (with a final slash for a directory) is installed or built, and so is needed by commands. */
export function isDependency(path: string): boolean {
  return INSTALLED.test(path) || INSTALLED_IF_WHOLE.test(path) || BUILT_FILE.test(path);
}

// Files that name the checkout by its absolute path: editable Python installs, and the scripts of an environment.
const NAMES_THE_CHECKOUT = /(\.pth|\.egg-link|\/__editable__[^/]*\.py|\/\.?bin\/[^/]+)$/;

const DIRECTORY = "directory";

export function isInside(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory + sep);
}

/** Removes a path, unless a command has put a link in the way that leads out of the directory. */
export function removeInside(directory: string, path: string): void {
  const parent = dirname(join(directory, path));
  if (!existsSync(parent) || !lstatSync(realpathSync(parent)).isDirectory()) return;
  if (isInside(directory, realpathSync(parent))) rmSync(join(directory, path), { recursive: true, force: true });
}

/**
 * What the workbench holds beside the snapshot: dependencies, build output, submodules and LFS files. It can put them
 * back as they were, so that nothing that an untrusted command did to them can make a later check pass.
 */
export class Extras {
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

  /** `named` is true for what the task asked for by name, which may then be a file of secrets. */
  copy(path: string, named: boolean): void {
    const wanted = (below: string): boolean =>
      basename(below) !== ".git" && (named || below.includes("node_modules/") || !/^\.env(\.|$)/.test(basename(below)));
    if (!existsSync(dirname(join(this.checkout, path)))) return;
    mkdirSync(dirname(join(this.bench, path)), { recursive: true });
    for (const ancestor of ancestors(path)) this.marks.set(ancestor, DIRECTORY);
    for (const [below, stats] of walk(this.checkout, path, wanted)) {
      if (!lstatSync(join(this.bench, below), { throwIfNoEntry: false })) this.place(this.checkout, below, stats);
    }
  }

  /** Makes what is on the workbench now the state to go back to. */
  keep(roots: readonly string[]): void {
    const marks = new Map<string, string>();
    for (const [path, stats] of roots.flatMap((root) => [...walk(this.bench, root)])) {
      marks.set(path, markOf(stats));
      if (this.marks.get(path) === markOf(stats)) continue;
      this.own.add(path);
      removeInside(this.kept, path);
      mkdirSync(dirname(join(this.kept, path)), { recursive: true });
      copyOne(join(this.bench, path), join(this.kept, path), stats);
    }
    this.marks = marks;
  }

  restore(roots: readonly string[]): void {
    const intact = new Set<string>();
    for (const [path, stats] of roots.flatMap((root) => [...walk(this.bench, root)])) {
      if (this.marks.get(path) === markOf(stats)) intact.add(path);
      else removeInside(this.bench, path);
    }
    for (const path of [...this.marks.keys()].filter((path) => !intact.has(path)).sort()) {
      const source = this.own.has(path) ? this.kept : this.checkout;
      const stats = lstatSync(join(source, path), { throwIfNoEntry: false });
      if (!stats) continue;
      if (!stats.isDirectory()) removeInside(this.bench, path);
      mkdirSync(dirname(join(this.bench, path)), { recursive: true });
      this.place(source, path, stats);
    }
  }

  /** Where the trusted version of a path is, if task code made it. */
  keptAt(path: string): string | undefined {
    return this.own.has(path) ? this.kept : undefined;
  }

  /** Makes a link's target lead from the workbench where it led from the checkout. */
  redirect(path: string, target: string): string {
    const absolute = resolve(dirname(join(this.checkout, path)), target);
    if (!isInside(this.checkout, absolute)) return absolute;
    const here = this.seenAt + absolute.slice(this.checkout.length);
    return resolve(dirname(join(this.seenAt, path)), target) === here ? target : here;
  }

  private place(source: string, path: string, stats: Stats): void {
    const [from, to] = [join(source, path), join(this.bench, path)];
    if (source === this.checkout && stats.isSymbolicLink()) symlinkSync(this.redirect(path, readlinkSync(from)), to);
    else if (!copyOne(from, to, stats)) return;
    if (this.seenAt !== this.checkout && stats.isFile() && stats.size < 1 << 20 && NAMES_THE_CHECKOUT.test(path)) {
      // Otherwise a test would import the checkout's files, which hold no fix. Latin-1 keeps every other byte.
      const [text, old] = [readFileSync(to, "latin1"), Buffer.from(this.checkout).toString("latin1")];
      const moved = text.replaceAll(old, () => Buffer.from(this.seenAt).toString("latin1"));
      if (moved !== text && !text.includes("\0")) writeFileSync(to, moved, "latin1");
    }
    this.marks.set(path, markOf(lstatSync(to)));
  }
}

/** No program can set the change time, so this notices an edit that keeps the size and the date. */
function markOf(stats: Stats): string {
  return stats.isDirectory() ? DIRECTORY : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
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

function* walk(top: string, path: string, wanted = (_path: string): boolean => true): Generator<[string, Stats]> {
  const stats = wanted(path) ? lstatSync(join(top, path), { throwIfNoEntry: false }) : undefined;
  if (!stats) return;
  yield [path, stats];
  if (stats.isDirectory()) for (const name of readdirSync(join(top, path))) yield* walk(top, `${path}/${name}`, wanted);
}
