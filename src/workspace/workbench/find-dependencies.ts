import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import picomatch from "picomatch";
import { matcher } from "../../core/globs.js";
import { ancestors, isHidden } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Checkout } from "../../git/checkout.js";
import { gitList } from "../../git/run-git.js";
import { walk } from "../disk-paths.js";
import { findGenerated } from "./find-generated.js";

const ALWAYS_INSTALLED = /(^|\/)(node_modules|\.yarn)$/;
// A project may keep its own files under these names, and its keys beside them.
const INSTALLED_UNLESS_TRACKED =
  /(^|\/)(\.?venv|target|dist|build|bower_components|__pypackages__|[^/]+\.egg-info|\.tox|\.nox|\.pixi|vendor|vendor\/bundle|\.bundle|_build|out|lib|bin|obj|deps|\.dart_tool|\.build|Pods|\.next|\.nuxt|\.svelte-kit)$/;
const BUILT_FILE = /(^|\/)(node_modules|\.?venv|\.pnp(\.\w+)+|_version\.py|[^/]+\.(so|pyd|dylib|node))$/;

const LIST_IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

/**
 * The ignored paths of the checkout that commands get: what is installed, built or generated, and what the task's globs
 * request.
 */
export async function findDependencies(
  checkout: Checkout,
  files: Snapshot,
  requestedGlobs: readonly string[],
): Promise<{ installed: string[]; requested: string[] }> {
  // A directory that is ignored as a whole is listed once, with a final slash.
  const ignored = await gitList(checkout, LIST_IGNORED);
  const installed = new Set(findInstalled(checkout.top, files, ignored));
  const others = ignored.map(withoutFinalSlash).filter((path) => !installed.has(path));
  return {
    installed: [...installed, ...(await findGenerated(checkout.top, files, others))],
    requested: await findRequested(checkout.top, files, ignored, requestedGlobs),
  };
}

function findInstalled(top: string, files: Snapshot, ignored: string[]): string[] {
  const holdsDependencies = (directory: string): boolean => {
    if (ALWAYS_INSTALLED.test(directory)) return true;
    const looksInstalled = INSTALLED_UNLESS_TRACKED.test(directory) || existsSync(join(top, directory, "pyvenv.cfg"));
    // A tracked dotfile, such as .gitkeep, does not make the directory the project's own.
    return looksInstalled && files.below(directory).every((path) => basename(path).startsWith("."));
  };
  const installed: string[] = [];
  for (const listed of ignored) {
    const path = withoutFinalSlash(listed);
    if (isHidden(path) || files.kind(path)) continue;
    // With its final slash, a directory counts among its own ancestors.
    if (BUILT_FILE.test(path) || ancestors(listed).some(holdsDependencies)) installed.push(path);
  }
  return installed;
}

/** Looks inside ignored directories, since the task may have named just some of the files in one. */
async function findRequested(
  top: string,
  files: Snapshot,
  ignored: string[],
  globs: readonly string[],
): Promise<string[]> {
  if (globs.length === 0) return [];
  const matches = matcher(globs);
  const bases = globs.map((glob) => picomatch.scan(glob, { unescape: true }).base);
  const mayHoldMatch = (path: string): boolean =>
    bases.some((base) => base === "" || `${base}/`.startsWith(`${path}/`) || path.startsWith(`${base}/`));
  const requested: string[] = [];
  await walk(top, ignored.map(withoutFinalSlash), (path) => {
    if (isHidden(path) || files.entry(path)) return false;
    const isRequested = globs.includes(path) || matches(path);
    if (isRequested) requested.push(path);
    return !isRequested && mayHoldMatch(path);
  });
  return requested;
}

function withoutFinalSlash(path: string): string {
  return path.replace(/\/$/, "");
}

/**
 * A build may have copied such a file of secrets into its output. One inside an installed package is only test data.
 */
export function isEnvFile(path: string): boolean {
  return /^(\.env(\..*|rc)?|.*\.env)$/.test(basename(path)) && !/(node_modules|site-packages)\//.test(path);
}
