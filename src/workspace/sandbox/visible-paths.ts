import { existsSync, lstatSync } from "node:fs";
import { userInfo } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Env } from "../../core/env.js";
import type { Store } from "../../git/private-store.js";
import { absolutePathsIn, entriesIn, isInside, realPath } from "../disk-paths.js";
import { credentialsIn, findToolchains } from "./find-toolchains.js";
import { Mounts } from "./mounts.js";

// Programs and their settings. Sockets and data live elsewhere: in /run, /var, /srv, /mnt and the homes.
const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/opt", "/sys", "/snap"],
  ...["/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew", "/var/lib/ca-certificates", "/var/cache/fontconfig"],
];
// These are often links into /run.
const NAME_SERVICE = ["/etc/resolv.conf", "/etc/hosts"];
const TEMPORARY = ["/tmp", "/var/tmp"];
// Many programs keep their data in these, logins included.
const SHARED_IN_HOME = [".local", ".local/share", ".config", ".cache"];

/** What one task needs to see, beyond what every command does. */
export type ExtraPaths = {
  /** Absolute paths outside the checkout that the task named. */
  read: readonly string[];
  /** What installed dependencies link to outside the checkout. */
  linkTargets: readonly string[];
};

/** What commands see of this machine, beside the workbench. */
export function planMounts(store: Store, env: Env, { read, linkTargets }: ExtraPaths): Mounts {
  const { top, gitDirectory, commonDirectory } = store.checkout;
  const homes = homesOf(env);
  const secretFolders = secretFoldersOf(store, env);
  const sharedInHomes = homes.flatMap((home) => SHARED_IN_HOME.map((name) => join(home, name)));
  const personal = [...homes, ...sharedInHomes, ...TEMPORARY, ...secretFolders, top]
    .map(realPath)
    .filter((folder) => folder !== undefined);
  const toolchains = findToolchains({ env, checkout: top, homes, linkTargets, system: SYSTEM, personal });

  const mounts = new Mounts();
  mounts.set("shown", [...SYSTEM, ...NAME_SERVICE, ...toolchains]);
  mounts.set("hidden", [...secretFolders, ...privateIn("/etc"), "/etc/environment"]);
  mounts.set("hidden", ["/etc", "/etc/apt", "/usr/local", ...toolchains].flatMap(credentialsIn));
  mounts.set("fresh", [...TEMPORARY, ...homes]);
  mounts.set("shown", read);
  // These come last, so that they stay hidden even if `sandbox.read` names them.
  mounts.set("hidden", [store.directory, gitDirectory, commonDirectory]);
  // The user may know the checkout by another name, and have installed under it.
  for (const alias of [env.PWD, env.GITHUB_WORKSPACE].flatMap(absolutePathsIn)) mounts.addLinksTo(alias);
  return mounts;
}

/** Folders of sockets, credentials and other checkouts. One that contains a system directory cannot be hidden. */
function secretFoldersOf(store: Store, env: Env): string[] {
  const { commonDirectory } = store.checkout;
  const folders = ["/run", dirname(store.directory), ...runnerFolders(env)];
  // A linked worktree's main checkout has ignored files of its own.
  if (basename(commonDirectory) === ".git") folders.push(dirname(commonDirectory));
  return folders.filter((folder) => !SYSTEM.some((system) => isInside(folder, system)));
}

/** Some programs read `HOME`, and others ask the system. The first is the one that commands are given. */
export function homesOf(env: Env): string[] {
  // A service account may have a home such as "/" or "/bin", which must not be replaced by an empty directory.
  const isRealHome = (home: string): boolean =>
    isAbsolute(home) &&
    existsSync(home) &&
    !["/dev/null", "/usr/bin", "/usr/sbin", "/bin"].some((path) => isInside(home, path));
  return [...new Set([env.HOME ?? "", accountHome()])].filter(isRealHome);
}

function accountHome(): string {
  try {
    return userInfo().homedir;
  } catch {
    // A container may run under a number that has no account.
    return "";
  }
}

/** A runner's temporary files hold git's credentials, its work folder other checkouts, and its own folder its keys. */
function runnerFolders(env: Env): string[] {
  const work = absolutePathsIn(env.RUNNER_WORKSPACE).map((folder) => dirname(folder));
  const installation = work.map((folder) => dirname(folder)).filter((folder) => existsSync(join(folder, ".runner")));
  return [...absolutePathsIn(env.RUNNER_TEMP), ...work, ...installation];
}

/** The sockets below a folder, and the paths that not everyone may read. A command run as root could read them. */
export function privateIn(folder: string): string[] {
  return entriesIn(folder).flatMap(({ name }) => {
    const path = join(folder, name);
    const stats = realPath(path) ? lstatSync(path) : undefined;
    if (!stats || stats.isSymbolicLink()) return [];
    if ((stats.mode & 0o004) === 0 || stats.isSocket()) return [path];
    return stats.isDirectory() ? privateIn(path) : [];
  });
}
