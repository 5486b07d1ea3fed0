import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { CaseFiles } from "../../config/load-cases.js";
import type { Env } from "../../core/env.js";
import { matcher } from "../../core/globs.js";
import { fromRoot } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { findCheckout } from "../../git/checkout.js";
import { Store } from "../../git/private-store.js";
import { git } from "../../git/run-git.js";
import { forgetWorkingTree, snapshotWorkingTree } from "../../git/working-tree.js";
import type { Instance } from "../../instance/instance.js";

/** The user's repository. */
export type Home = { store: Store; env: Env };

/** Puts these files in the place of all that the repository has, and gives their snapshot. */
export type SetFiles = (files: CaseFiles, options: { commit: boolean }) => Promise<Snapshot>;

const AUTHOR = ["-c", "user.name=ai-tasks", "-c", "user.email=ai-tasks@localhost"];

/** Gives a case a repository of its own for the time of `use`, so that commands and ignore rules work as in a run. */
export async function withCaseRepository<T>(
  home: Home,
  instance: Instance,
  use: (store: Store, setFiles: SetFiles) => Promise<T>,
): Promise<T> {
  const folder = home.store.scratch("case");
  const top = join(folder, "files");
  mkdirSync(top, { recursive: true });
  await git({ cwd: top, env: home.store.checkout.env }, ["init", "--quiet", "--template="]);
  const store = new Store(await findCheckout(top, home.env), join(folder, "store"));
  const setFiles: SetFiles = async (files, { commit }) => {
    for (const name of readdirSync(top)) if (name !== ".git") rmSync(join(top, name), { recursive: true });
    if (typeof files === "string") cpSync(files, top, { recursive: true, verbatimSymlinks: true });
    else for (const [path, text] of Object.entries(files)) write(join(top, path), text);
    if (commit) {
      await git(store.checkout, ["add", "--all"]);
      await git(store.checkout, [...AUTHOR, "commit", "--quiet", "--allow-empty", "--no-gpg-sign", "-m", "A change"]);
    }
    forgetWorkingTree(store);
    if (await borrowContext(home, instance, await snapshotWorkingTree(store), top)) forgetWorkingTree(store);
    return snapshotWorkingTree(store);
  };
  try {
    return await use(store, setFiles);
  } finally {
    store.close();
  }
}

/** A style guide is part of the prompt that is being tested, so a case that brings none gets the real one. */
async function borrowContext(home: Home, { context, root }: Instance, own: Snapshot, top: string): Promise<boolean> {
  const lacking = context.filter((glob) => !glob.startsWith("!") && !own.paths().some(matcher([glob])));
  if (lacking.length === 0) return false;
  const files = await snapshotWorkingTree(home.store);
  const wanted = matcher(lacking);
  for (const path of files.below(root)) {
    const name = fromRoot(root, path) ?? path;
    if (wanted(name) && files.kind(path) === "file") write(join(top, name), await files.bytes(path));
  }
  return true;
}

function write(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
