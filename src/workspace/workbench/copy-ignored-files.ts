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

/** Why a path is copied. A `.env` file is copied only if the task `requested` it. */
type CopyReason = "requested" | "installed" | "tracked";

// Files that name the checkout by its absolute path: editable Python installs, and the scripts of an environment.
const MAY_NAME_CHECKOUT = /(\.pth|\.egg-link|\/__editable__[^/]*\.py|\/\.?bin\/[^/]+)$/;
const LARGEST_SCRIPT = 1024 * 1024;
const BUNDLER_CONFIG = /(^|\/)\.bundle\/config$/;
// Bundler keeps a gem server's password under the server's name, in the file that also says where the gems are
// installed.
const BUNDLER_LOGIN = /^"?BUNDLE_\w+__\w+"?:.*\n?/gm;

const DIRECTORY_FINGERPRINT = "directory";

/** No program can set the change time, so this notices an edit that keeps the size and the date. */
type Fingerprint = typeof DIRECTORY_FINGERPRINT | Pick<Stats, "ino" | "size" | "mtimeMs" | "ctimeMs">;

/**
 * What the workbench holds beside the snapshot: dependencies, build output, submodules and LFS files. It can put them
 * back as they were, so that nothing that an untrusted command did to them can make a later check pass.
 */
export class ExtraFiles {
  /** What the user's dependencies link to outside the checkout. A tracked link is never among them. */
  readonly linkTargets = new Set<string>();
  /** The trusted state of each path, to which `restore` goes back. */
  private fingerprints = new Map<string, Fingerprint>();
  /** Paths that task code made or changed, and build caches. They are restored from the backup, and all others from the checkout. */
  private readonly backedUp = new Set<string>();

  constructor(
    private readonly checkout: string,
    private readonly workbench: string,
    private readonly backup: string,
    /** The path at which commands see the workbench. */
    private readonly visibleAt: string,
  ) {}

  /** Copies these paths, and all below them, from the checkout. */
  async copy(roots: readonly string[], reason: CopyReason): Promise<void> {
    const rootSet = new Set(roots);
    await walk(this.checkout, roots, (path, stats) => {
      if (basename(path) === ".git") return false;
      if (reason !== "requested" && !stats.isDirectory() && isEnvFile(path)) return false;
      const isRoot = rootSet.has(path);
      if (isRoot) this.makeParents(path);
      if (!statsOf(join(this.workbench, path))) this.copyToWorkbench(this.checkout, path, stats);
      if (reason !== "tracked" && stats.isSymbolicLink()) this.noteLinkTarget(path, isRoot);
      return true;
    });
  }

  /** Writes a tracked link, with its target redirected. */
  writeLink(path: string, target: string): void {
    mkdirSync(dirname(join(this.workbench, path)), { recursive: true });
    symlinkSync(this.redirectLink(path, target), join(this.workbench, path));
  }

  /** Makes what is on the workbench now the state to which `restore` goes back. */
  async backUp(roots: readonly string[]): Promise<void> {
    const fingerprints = new Map<string, Fingerprint>();
    await walk(this.workbench, roots, (path, stats) => {
      fingerprints.set(path, fingerprintOf(stats));
      if (!this.isUnchanged(path, stats)) this.copyToBackup(path, stats);
      return true;
    });
    for (const ancestor of roots.flatMap(ancestors)) fingerprints.set(ancestor, DIRECTORY_FINGERPRINT);
    this.fingerprints = fingerprints;
  }

  /**
   * `roots` must be all that the workbench holds beside the snapshot. Nothing is restored over a file of the snapshot.
   * The paths that `stays` accepts are left as they are, and become part of the trusted state.
   */
  async restore(
    roots: readonly string[],
    isInSnapshot: (path: string) => boolean,
    stays?: (path: string) => boolean,
  ): Promise<void> {
    const intact = new Set<string>();
    await walk(this.workbench, roots, (path, stats) => {
      if (!this.isUnchanged(path, stats)) {
        if (!stays?.(path)) {
          removeInside(this.workbench, path);
          return false;
        }
        this.copyToBackup(path, stats);
        this.fingerprints.set(path, fingerprintOf(stats));
      }
      intact.add(path);
      return true;
    });
    const missing = [...this.fingerprints.keys()].filter((path) => !intact.has(path));
    for (const path of missing.sort()) {
      if (stays?.(path)) {
        this.fingerprints.delete(path);
        continue;
      }
      const source = this.backedUp.has(path) ? this.backup : this.checkout;
      const stats = statsOf(join(source, path));
      if (!stats || [path, ...ancestors(path)].some(isInSnapshot)) continue;
      mkdirSync(dirname(join(this.workbench, path)), { recursive: true });
      this.copyToWorkbench(source, path, stats);
    }
  }

  /** Undefined unless this path is restored from the backup. */
  backupDirectoryOf(path: string): string | undefined {
    return this.backedUp.has(path) && this.fingerprints.has(path) ? this.backup : undefined;
  }

  /**
   * The target that leads from the workbench where this one led from the checkout. A target inside the checkout becomes
   * relative, and so finds the fixed file both inside the sandbox and outside it.
   */
  redirectLink(path: string, target: string): string {
    const absolute = resolve(dirname(join(this.checkout, path)), target);
    const within = pathWithin(this.checkout, absolute);
    if (within === undefined) return absolute;
    const linkDirectory = dirname(join(this.workbench, path));
    const wanted = join(this.workbench, within);
    if (resolve(linkDirectory, target) === wanted) return target;
    return relative(linkDirectory, wanted) || ".";
  }

  private isUnchanged(path: string, stats: Stats): boolean {
    const known = this.fingerprints.get(path);
    if (known === undefined) return false;
    if (known === DIRECTORY_FINGERPRINT) return stats.isDirectory();
    const isSameFile = known.ino === stats.ino && known.size === stats.size && !stats.isDirectory();
    return isSameFile && known.mtimeMs === stats.mtimeMs && known.ctimeMs === stats.ctimeMs;
  }

  private copyToBackup(path: string, stats: Stats): void {
    this.backedUp.add(path);
    removeInside(this.backup, path);
    mkdirSync(dirname(join(this.backup, path)), { recursive: true });
    copyEntry(join(this.workbench, path), join(this.backup, path), stats);
  }

  private makeParents(path: string): void {
    mkdirSync(dirname(join(this.workbench, path)), { recursive: true });
    for (const ancestor of ancestors(path)) this.fingerprints.set(ancestor, DIRECTORY_FINGERPRINT);
  }

  /** A whole folder of dependencies may be a link, and so is a virtual environment's interpreter. */
  private noteLinkTarget(path: string, isRoot: boolean): void {
    const link = join(this.checkout, path);
    const target = resolve(dirname(link), readlinkSync(link));
    const needed = isRoot || (basename(dirname(path)) === "bin" && isProgram(target));
    if (needed && pathWithin(this.checkout, target) === undefined) this.linkTargets.add(target);
  }

  private copyToWorkbench(source: string, path: string, stats: Stats): void {
    const from = join(source, path);
    const to = join(this.workbench, path);
    if (source === this.checkout && stats.isSymbolicLink()) {
      symlinkSync(this.redirectLink(path, readlinkSync(from)), to);
    } else if (!copyEntry(from, to, stats)) {
      return;
    }
    if (stats.isFile() && stats.size < LARGEST_SCRIPT) this.adaptCopy(path, stats);
    this.fingerprints.set(path, fingerprintOf(lstatSync(to)));
  }

  private adaptCopy(path: string, stats: Stats): void {
    if (BUNDLER_CONFIG.test(path)) {
      this.rewrite(path, stats, (text) => text.replace(BUNDLER_LOGIN, ""));
    } else if (this.visibleAt !== this.checkout && MAY_NAME_CHECKOUT.test(path)) {
      // Otherwise a test would import the checkout's files, which hold no fix.
      this.rewrite(path, stats, (text) => replacePath(text, asLatin1(this.checkout), asLatin1(this.visibleAt)));
    }
  }

  /** `change` gets the text as Latin-1, which keeps every byte that it does not change. A binary file is left alone. */
  private rewrite(path: string, { mode }: Stats, change: (text: string) => string): void {
    const file = join(this.workbench, path);
    const text = readFileSync(file, "latin1");
    if (text.includes("\0")) return;
    const changed = change(text);
    if (changed === text) return;
    // The copy may be read-only.
    removeInside(this.workbench, path);
    writeFileSync(file, changed, { encoding: "latin1", mode });
  }
}

function fingerprintOf(stats: Stats): Fingerprint {
  const { ino, size, mtimeMs, ctimeMs } = stats;
  return stats.isDirectory() ? DIRECTORY_FINGERPRINT : { ino, size, mtimeMs, ctimeMs };
}

/** Copies a file or a link, or makes an empty directory. False for what cannot be copied, such as a socket. */
function copyEntry(from: string, to: string, stats: Stats): boolean {
  if (stats.isDirectory()) {
    mkdirSync(to, { recursive: true });
  } else if (stats.isSymbolicLink()) {
    symlinkSync(readlinkSync(from), to);
  } else if (stats.isFile()) {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    utimesSync(to, stats.atime, stats.mtime);
  } else {
    return false;
  }
  return true;
}

/** Leaves alone a longer name that only contains the path, such as `/app-old` for `/app`. */
function replacePath(text: string, oldPath: string, newPath: string): string {
  const escaped = oldPath.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(`(?<![\\w.-])${escaped}(?![\\w.-])`, "g"), () => newPath);
}

function asLatin1(text: string): string {
  return Buffer.from(text).toString("latin1");
}
