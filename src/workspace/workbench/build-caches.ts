import type { Snapshot } from "../../core/snapshot.js";

// Only caches that change how fast a result comes. Pytest's and ESLint's can change the result itself.
const CACHE_FOLDER = /(^|\/)(__pycache__|\.mypy_cache|\.ruff_cache|node_modules\/\.vite(st)?)(\/|$)/;
const CARGO_TARGET = /^((?:[^/]+\/)*?)target(\/|$)/;

/** Whether a path of the workbench is, or lies in, a folder where a tool keeps its work for the next time. */
export function isBuildCache(files: Snapshot, path: string): boolean {
  if (CACHE_FOLDER.test(path)) return true;
  const crate = CARGO_TARGET.exec(path)?.[1];
  return crate !== undefined && files.entry(`${crate}Cargo.toml`) !== undefined;
}

/** Whether a build without its cache takes so long that filling the cache is worth a run of its own. */
export function buildsSlowly(files: Snapshot): boolean {
  return files.paths().some((path) => /(^|\/)(go\.mod|Cargo\.toml)$/.test(path));
}
