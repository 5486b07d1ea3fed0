import { lutimesSync } from "node:fs";
import { join } from "node:path";
import { statsOf } from "../disk-paths.js";

/**
 * Gives each version of a file a later second than the one before. Python and mypy take a file for unchanged while its
 * size and its time in whole seconds are, and a mutation often has the size of what it replaces.
 */
export class FileTimes {
  /** The latest second that a cache may have seen on each path. */
  private readonly lastSeconds = new Map<string, number>();

  constructor(private readonly directory: string) {}

  /** Call this before the file is removed. */
  noteOldVersion(path: string): void {
    const stats = statsOf(join(this.directory, path));
    // A command may have set any time at all, which the files after it should not inherit.
    const seen = Math.min(stats?.mtimeMs ?? Number.POSITIVE_INFINITY, Date.now());
    this.lastSeconds.set(path, Math.max(secondOf(seen), this.lastSeconds.get(path) ?? 0));
  }

  /**
   * Call this for files that were just written. Gives those whose time it changed. No time is ever set back, since Cargo
   * and make would then take their output for newer than the file.
   */
  advance(paths: readonly string[]): string[] {
    const advanced: string[] = [];
    for (const path of paths) {
      const last = this.lastSeconds.get(path);
      const file = join(this.directory, path);
      if (last === undefined || secondOf(statsOf(file)?.mtimeMs ?? Number.POSITIVE_INFINITY) > last) continue;
      lutimesSync(file, last + 1, last + 1);
      this.lastSeconds.set(path, last + 1);
      advanced.push(path);
    }
    return advanced;
  }
}

function secondOf(milliseconds: number): number {
  return Math.floor(milliseconds / 1000);
}
