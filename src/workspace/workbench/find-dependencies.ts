import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import picomatch from "picomatch";
import { matcher } from "../../core/globs.js";
import { ancestors, isHidden } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Checkout } from "../../git/checkout.js";
import { gitList } from "../../git/run-git.js";
import { walk } from "../disk-paths.js";

const INSTALLED = /(^|\/)(node_modules|\.yarn)$/;
// A project may keep its own files under these names, and its keys beside them.
const INSTALLED_OR_OWN =
  /(^|\/)(\.?venv|target|dist|build|bower_components|__pypackages__|[^/]+\.egg-info|\.tox|\.nox|\.pixi|vendor|vendor\/bundle|\.bundle|_build|out|lib|bin|obj|deps|\.dart_tool|\.build|Pods|\.next|\.nuxt|\.svelte-kit)$/;
const BUILT_FILE = /(^|\/)(node_modules|\.?venv|\.pnp(\.\w+)+|_version\.py|[^/]+\.(so|pyd|dylib|node))$/;

/** The ignored paths of the checkout that commands get: what is installed or built, and what the task named. */
export async function findDependencies(
  checkout: Checkout,
  files: Snapshot,
  named: readonly string[],
): Promise<{ installed: string[]; asked: string[] }> {
  const isNamed = namedBy(named);
  const holdsDependencies = (directory: string): boolean =>
    INSTALLED.test(directory) ||
    ((INSTALLED_OR_OWN.test(directory) || existsSync(join(checkout.top, directory, "pyvenv.cfg"))) &&
      files.below(directory).every((path) => basename(path).startsWith(".")));
  const ignored = await gitList(checkout, [
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
  ]);
  const [installed, asked]: [string[], string[]] = [[], []];
  for (const listed of ignored) {
    const path = listed.replace(/\/$/, "");
    if (isHidden(path) || files.kind(path)) continue;
    if (BUILT_FILE.test(path) || ancestors(listed).some(holdsDependencies)) installed.push(path);
  }
  // Git lists an ignored directory as a whole, and the task may have named just some files in it.
  const starts = named.map((glob) => picomatch.scan(glob, { unescape: true }).base);
  const leadsToNamed = (path: string): boolean =>
    starts.some((start) => start === "" || `${start}/`.startsWith(`${path}/`) || path.startsWith(`${start}/`));
  const roots = named.length > 0 ? ignored.map((listed) => listed.replace(/\/$/, "")) : [];
  await walk(checkout.top, roots, (path) => {
    if (isHidden(path) || files.entry(path)) return false;
    if (isNamed(path)) asked.push(path);
    return !isNamed(path) && leadsToNamed(path);
  });
  return { installed, asked };
}

function namedBy(named: readonly string[]): (path: string) => boolean {
  const matches = matcher(named);
  return (path) => named.includes(path) || matches(path);
}

/** A build may have copied one among its output. Packages ship files of this name as test data. */
export function isEnvFile(path: string): boolean {
  return /^(\.env(\..*|rc)?|.*\.env)$/.test(basename(path)) && !/(node_modules|site-packages)\//.test(path);
}
