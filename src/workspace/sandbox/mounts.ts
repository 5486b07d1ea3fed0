import { lstatSync, readlinkSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { isInside, realPath } from "../disk-paths.js";

type MountKind =
  /** The machine's own, read-only. */
  | "shown"
  /** Empty, but mounted only where a directory above would otherwise show the path. */
  | "hidden"
  /** An empty, writable directory. */
  | "fresh";

/**
 * The files of a sandbox, which starts with none. Everything is mounted only at its real path, and the links that lead
 * there are made again, so what is hidden is hidden under every name. The deepest mount wins, and at one path the
 * latest.
 */
export class Mounts {
  private readonly kinds = new Map<string, MountKind>();
  /** The target of each link, by its path. */
  private readonly links = new Map<string, string>();

  /** A path that does not exist is left out. */
  set(kind: MountKind, paths: Iterable<string>): void {
    for (const path of paths) {
      const real = realPath(path);
      if (!real) continue;
      this.kinds.set(real, kind);
      if (kind !== "hidden") this.addLinksTo(path);
    }
  }

  /** Notes the links that lead to a path, without showing anything. */
  addLinksTo(path: string): void {
    if (!realPath(path)) return;
    let parent: string = sep;
    for (const name of path.split(sep)) {
      const next = join(parent, name);
      if (lstatSync(next).isSymbolicLink() && !this.links.has(next)) {
        this.links.set(next, readlinkSync(next));
        this.addLinksTo(resolve(parent, readlinkSync(next)));
      }
      parent = realPath(next) ?? next;
    }
  }

  /**
   * `emptyFile` is mounted over a file to hide it. Nothing is mounted in `checkout`, where commands could put links.
   */
  toBubblewrapArguments(emptyFile: string, checkout: string): string[] {
    const args: string[] = [];
    // Sorted, so that a directory is mounted before what lies in it.
    for (const path of [...this.kinds.keys()].sort()) {
      if (!isInside(checkout, path)) args.push(...this.mountArguments(path, emptyFile));
    }
    for (const [path, target] of this.links) {
      if (!isInside(checkout, path) && !this.isShownByParent(path)) args.push("--symlink", target, path);
    }
    return args;
  }

  private mountArguments(path: string, emptyFile: string): string[] {
    const kind = this.kinds.get(path);
    const shownByParent = this.isShownByParent(path);
    if (kind === "shown") return shownByParent ? [] : ["--ro-bind-try", path, path];
    if (kind === "hidden" && !shownByParent) return [];
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    return stats.isDirectory() ? ["--tmpfs", path] : ["--ro-bind", emptyFile, path];
  }

  private isShownByParent(path: string): boolean {
    if (path === sep) return false;
    const kind = this.kinds.get(dirname(path));
    return kind ? kind === "shown" : this.isShownByParent(dirname(path));
  }
}
