import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { alternativesOf, isNegated, matcher, plainGlob } from "../core/globs.js";
import { allFromRoot, ancestors, fromRoot, fromTop, isHidden } from "../core/paths.js";
import type { Snapshot } from "../core/snapshot.js";
import { SortedMap } from "../core/sorted-map.js";
import { type Checkout, ignoredAmong } from "../git/checkout.js";
import { hashFiles } from "../git/hash-files.js";
import type { Store } from "../git/private-store.js";
import type { Instance } from "../instance/instance.js";
import { isSecretFile } from "../instance/secret-files.js";
import { realPath, walk } from "./disk-paths.js";

// Files that git ignores are units only where `include` asks for them by name. `build/**/*.html` does, since git holds
// nothing in `build`. `**/*.html` and `docs/**` do not: their author may never have thought of what lies ignored there.

const WILDCARD = /[*?[\]{}()!\\]/;
const DEPENDENCIES = new Set(["node_modules", "bower_components", "site-packages", "vendor", ".venv", "venv", ".yarn"]);

type Scoping = Pick<Instance, "root" | "include" | "exclude">;

/** A folder or a file that a glob spells out, and of which git holds nothing. `path` is from the top. */
type BuildOutput = { path: string; glob: string };

/** It looks at no disk, so these may be missing, or not ignored after all. */
function findBuildOutputs(files: Snapshot, { root, include }: Scoping): BuildOutput[] {
  // A placeholder, such as .gitkeep, does not make a folder the project's own.
  const isUntracked = (path: string): boolean =>
    !files.entry(path) && files.below(path).every((each) => posix.basename(each).startsWith("."));
  const globs = include.filter((glob) => !isNegated(glob)).flatMap(alternativesOf);
  return globs.map(plainGlob).flatMap((glob) =>
    pathsSpeltOut(files, root, glob)
      .filter(isUntracked)
      .map((path) => ({ path, glob })),
  );
}

/** The path with which a glob starts, and the folders that it names later on, as `dist` after `packages/*`. */
function pathsSpeltOut(files: Snapshot, root: string, glob: string): string[] {
  const names = glob.split("/");
  const firstWildcard = names.findIndex((name) => WILDCARD.test(name));
  const start = (firstWildcard < 0 ? names : names.slice(0, firstWildcard)).join("/");
  const paths = start === "" ? [] : [start];
  for (const [index, name] of names.slice(0, -1).entries()) {
    if (firstWildcard < 0 || index < firstWildcard || WILDCARD.test(name)) continue;
    const matches = picomatch(names.slice(0, index + 1).join("/"), { dot: true });
    for (const folder of trackedFolders(files, root)) {
      if (matches(fromTop(folder, name))) paths.push(fromTop(folder, name));
    }
  }
  return paths.map((path) => fromTop(root, path));
}

/** From the root, which is among them. */
function trackedFolders(files: Snapshot, root: string): Set<string> {
  const holdingFiles = new Set(files.below(root).map((path) => path.slice(0, path.lastIndexOf("/") + 1)));
  return new Set(["", ...[...holdingFiles].flatMap(ancestors).map((folder) => fromRoot(root, folder) ?? "")]);
}

/** The snapshot, with the ignored files on the disk that `include` asks for. */
export async function withIgnoredUnits(store: Store, files: Snapshot, scoping: Scoping): Promise<Snapshot> {
  const found = new Set<string>();
  for (const output of findBuildOutputs(files, scoping)) {
    for (const path of await matchingFilesIn(store.checkout.top, output, scoping)) {
      if (!files.kind(path) && !ancestors(path).some((folder) => files.entry(folder))) found.add(path);
    }
  }
  if (found.size === 0) return files;
  const ignored = await ignoredAmong(store.checkout, [...found]);
  return files.withIgnored(await hashFiles(store, ignored, SortedMap.of([], [])));
}

async function matchingFilesIn(top: string, output: BuildOutput, scoping: Scoping): Promise<string[]> {
  const { root, include, exclude } = scoping;
  // A link may lead anywhere, and `walk` only stops at those that it meets itself.
  if (realPath(join(top, output.path)) !== join(top, output.path)) return [];
  const matches = matcher([output.glob, ...include.filter(isNegated)], exclude);
  const speltOut = output.glob.split("/");
  const isForeign = (folder: string): boolean =>
    DEPENDENCIES.has(posix.basename(folder)) ||
    [".git", "pyvenv.cfg"].some((mark) => existsSync(join(top, folder, mark)));
  const paths: string[] = [];
  await walk(top, [output.path], (path, stats) => {
    if (isHidden(path)) return false;
    if (stats.isDirectory()) return speltOut.includes(posix.basename(path)) || !isForeign(path);
    // A secret is ignored so that it stays on this machine. Unlike a tracked one, no glob can ask for it.
    if (stats.isFile() && !isSecretFile(path) && matches(fromRoot(root, path) ?? "")) paths.push(path);
    return false;
  });
  return paths;
}

/**
 * Those of the names, which are from the root, that lie in ignored build output of which the disk has nothing now. With
 * no names, it gives the outputs themselves.
 */
export async function notBuiltAmong(
  checkout: Checkout,
  files: Snapshot,
  scoping: Scoping,
  names?: readonly string[],
): Promise<string[]> {
  if (names?.length === 0) return [];
  const isBuilt = (output: string): boolean =>
    [output, ...files.below(output)].some((path) => files.entry(path)?.ignored);
  const outputs = findBuildOutputs(files.withoutIgnored(), scoping).map(({ path }) => path);
  const missing = new Set(outputs.filter((output) => !isBuilt(output)));
  const isInMissing = (path: string): boolean => [path, ...ancestors(path)].some((each) => missing.has(each));
  const paths = names
    ? names.map((name) => fromTop(scoping.root, name)).filter(isInMissing)
    : [...missing].map((output) => `${output}/`);
  // Git refuses a path that leads through a link.
  return allFromRoot(scoping.root, await ignoredAmong(checkout, paths).catch(() => []));
}
