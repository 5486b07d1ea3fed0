import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Env } from "../core/env.js";

const CHECKSUM_BYTES = 32;

/**
 * Keeps what V8 compiled of the bundle for the next start, since compiling is a third of an idle run. Node does this by
 * itself only from version 22 on. Nothing here may fail a run: without an entry, the code is simply compiled.
 */
export class CodeCache {
  private constructor(private readonly folder: string) {}

  /** Undefined where a cache would not be used again, or would not be the user's alone. */
  static open(env: Env): CodeCache | undefined {
    if (env.CI || env.GITHUB_ACTIONS || env.NODE_DISABLE_COMPILE_CACHE) return undefined;
    const usual = join(env.HOME ?? "", process.platform === "darwin" ? "Library/Caches" : ".cache");
    let folder = env.XDG_CACHE_HOME || usual;
    try {
      // The user's cache folder is never made here: in a container, HOME may be the checkout.
      if (!isAbsolute(folder) || !isOursAlone(folder)) return undefined;
      for (const name of ["ai-tasks", `node-${process.version}-${process.arch}`]) {
        folder = join(folder, name);
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        if (!isOursAlone(folder)) return undefined;
      }
      return new CodeCache(folder);
    } catch {
      return undefined;
    }
  }

  read(name: string, source: Buffer): Buffer | undefined {
    try {
      const entry = readFileSync(join(this.folder, name));
      const compiled = entry.subarray(CHECKSUM_BYTES);
      return checksum(source, compiled).equals(entry.subarray(0, CHECKSUM_BYTES)) ? compiled : undefined;
    } catch {
      return undefined;
    }
  }

  write(name: string, source: Buffer, compiled: Buffer): void {
    try {
      writeFileSync(join(this.folder, name), Buffer.concat([checksum(source, compiled), compiled]), { mode: 0o600 });
    } catch {
      // The disk is full or read-only. Half an entry fails its checksum.
    }
  }
}

/** Whoever can write in the folder can have us run any code. Windows has no such owners, and so no cache. */
function isOursAlone(folder: string): boolean {
  const stats = lstatSync(folder);
  return stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o022) === 0;
}

/** V8 compares only the source's length, and would run damaged code as it is. */
function checksum(source: Buffer, compiled: Buffer): Buffer {
  // Loading this module takes a few milliseconds, which `--help` need not pay.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(source).update(compiled).digest();
}
