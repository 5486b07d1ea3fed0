import { lstatSync, readlinkSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { isInside, realPath } from "../disk-paths.js";

/** `fresh` is an empty, writable directory. `hidden` is one too, but only where something would otherwise show. */
type Kind = "shown" | "hidden" | "fresh";

/**
 * The files of a sandbox. It starts with none. Everything is mounted at its real path alone, and the links on the way
 * are made again, so what is hidden is hidden under every name. The deepest mount decides; at one path, the latest.
 */
export class Mounts {
  private readonly kinds = new Map<string, Kind>();
  private readonly links = new Map<string, string>();

  /** A path that does not exist is left out. */
  set(kind: Kind, paths: Iterable<string>): void {
    for (const path of paths) {
      const real = realPath(path);
      if (!real) continue;
      this.kinds.set(real, kind);
      if (kind !== "hidden") this.follow(path);
    }
  }

  /** Notes the links that lead to a path, without showing anything. */
  follow(path: string): void {
    if (!realPath(path)) return;
    let at: string = sep;
    for (const name of path.split(sep)) {
      const next = join(at, name);
      if (lstatSync(next).isSymbolicLink() && !this.links.has(next)) {
        this.links.set(next, readlinkSync(next));
        this.follow(resolve(at, readlinkSync(next)));
      }
      at = realPath(next) ?? next;
    }
  }

  /** For bubblewrap. `blank` is an empty file. Nothing is mounted in `checkout`, where commands could have put links. */
  arguments(blank: string, checkout: string): string[] {
    const mounts = [...this.kinds.keys()].sort().flatMap((path) => {
      const [kind, covered] = [this.kinds.get(path), this.showsThrough(path)];
      if (isInside(checkout, path)) return [];
      if (kind === "shown") return covered ? [] : ["--ro-bind-try", path, path];
      if (kind === "hidden" && !covered) return [];
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return [];
      return stats.isDirectory() ? ["--tmpfs", path] : ["--ro-bind", blank, path];
    });
    const links = [...this.links].filter(([path]) => !isInside(checkout, path) && !this.showsThrough(path));
    return [...mounts, ...links.flatMap(([path, target]) => ["--symlink", target, path])];
  }

  /** Whether a path shows because a directory above it does. */
  private showsThrough(path: string): boolean {
    if (path === sep) return false;
    const kind = this.kinds.get(dirname(path));
    return kind ? kind === "shown" : this.showsThrough(dirname(path));
  }
}
