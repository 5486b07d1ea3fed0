import { existsSync, lstatSync } from "node:fs";
import { userInfo } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Store } from "../../git/private-store.js";
import type { Env } from "../../git/run-git.js";
import { entriesIn, isInside, realPath } from "../disk-paths.js";
import { credentialsIn, findToolchains, pathsOf } from "./find-toolchains.js";
import { Mounts } from "./mounts.js";

// Programs and their settings. Sockets and data live elsewhere: in /run, /var, /srv, /mnt and the homes.
const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/opt", "/sys", "/snap"],
  ...["/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew", "/var/lib/ca-certificates", "/var/cache/fontconfig"],
];
// These are often links into /run.
const NAME_SERVICE = ["/etc/resolv.conf", "/etc/hosts"];
const TEMPORARY = ["/tmp", "/var/tmp"];

export type Wishes = {
  /** Absolute paths outside the checkout that the task named. */
  read: readonly string[];
  /** What installed dependencies link to outside the checkout. */
  linked: readonly string[];
};

/** What commands see of this machine, beside the workbench. */
export function layOut(store: Store, env: Env, { read, linked }: Wishes): Mounts {
  const { top, gitDirectory, commonDirectory } = store.checkout;
  const homes = homesOf(env);
  const ours = [store.directory, gitDirectory, commonDirectory];
  const unseen = [
    ...["/run", dirname(store.directory)],
    ...runnerFolders(env),
    // A linked worktree's main checkout has ignored files of its own.
    ...(basename(commonDirectory) === ".git" ? [dirname(commonDirectory)] : []),
  ].filter((folder) => !SYSTEM.some((system) => isInside(folder, system)));
  const shared = homes.flatMap((home) =>
    [".local", ".local/share", ".config", ".cache"].map((name) => join(home, name)),
  );
  const personal = [...homes, ...shared, ...TEMPORARY, ...unseen, top].flatMap((folder) => realPath(folder) ?? []);
  const toolchains = findToolchains({ env, checkout: top, homes, linked, system: SYSTEM, personal });

  const mounts = new Mounts();
  mounts.set("shown", [...SYSTEM, ...NAME_SERVICE, ...toolchains]);
  mounts.set("hidden", [...unseen, ...privateIn("/etc"), "/etc/environment"]);
  mounts.set("hidden", ["/etc", "/etc/apt", "/usr/local", ...toolchains].flatMap(credentialsIn));
  mounts.set("fresh", [...TEMPORARY, ...homes]);
  mounts.set("shown", read);
  mounts.set("hidden", ours);
  // The user may know the checkout by another name, and have installed under it.
  for (const alias of [env.PWD, env.GITHUB_WORKSPACE].flatMap(pathsOf)) mounts.follow(alias);
  return mounts;
}

/** Some programs read `HOME`, and others ask the system. The first is the one that commands are given. */
export function homesOf(env: Env): string[] {
  const isOwn = (home: string): boolean =>
    isAbsolute(home) &&
    existsSync(home) &&
    !["/dev/null", "/usr/bin", "/usr/sbin", "/bin"].some((path) => isInside(home, path));
  return [...new Set([env.HOME ?? "", accountHome()])].filter(isOwn);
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
  const work = pathsOf(env.RUNNER_WORKSPACE).map((folder) => dirname(folder));
  const installation = work.map((folder) => dirname(folder)).filter((folder) => existsSync(join(folder, ".runner")));
  return [...pathsOf(env.RUNNER_TEMP), ...work, ...installation];
}

/** What not everyone may read. As root, a command would own it. */
export function privateIn(folder: string): string[] {
  return entriesIn(folder).flatMap(({ name }) => {
    const path = join(folder, name);
    const stats = realPath(path) ? lstatSync(path) : undefined;
    if (!stats || stats.isSymbolicLink()) return [];
    if ((stats.mode & 0o004) === 0 || stats.isSocket()) return [path];
    return stats.isDirectory() ? privateIn(path) : [];
  });
}
