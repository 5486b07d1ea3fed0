import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { MergeMethod } from "./forge.js";

/** git as a person at the forge runs it, whatever this machine's own settings are. */
export function git(cwd: string, ...args: string[]): string {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
  };
  const identity = ["-c", "user.name=Maintainer", "-c", "user.email=maintainer@example.invalid"];
  return execFileSync("git", [...identity, ...args], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
  }).replace(/\n$/, "");
}

function inScratchFolder(work: (folder: string) => void): void {
  const folder = mkdtempSync(join(tmpdir(), "forge-clone-"));
  try {
    work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Commits `files` on `branch`, which starts from main if it is new, and pushes that to `destination`. */
export function pushFiles(url: string, branch: string, files: Record<string, string>, destination = branch): void {
  inScratchFolder((folder) => {
    git(folder, "clone", "-q", "--template=", url, ".");
    if (git(folder, "for-each-ref", `refs/remotes/origin/${branch}`)) git(folder, "checkout", "-q", branch);
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    git(folder, "add", "--all", "--force");
    git(folder, "commit", "-q", "--allow-empty", "-m", `Edit ${branch}`);
    git(folder, "push", "-q", "origin", `HEAD:refs/heads/${destination}`);
  });
}

/** Does to `base` what the merge button does. */
export function pushMerge(url: string, number: number, base: string, method: MergeMethod): void {
  inScratchFolder((folder) => {
    git(folder, "clone", "-q", "--template=", "--branch", base, url, ".");
    git(folder, "fetch", "-q", "origin", `refs/pull/${number}/head`);
    if (method === "rebase") {
      // A pull request that conflicts cannot be merged in any way, even if its commits would apply one by one.
      git(folder, "merge-tree", "--write-tree", "HEAD", "FETCH_HEAD");
      git(folder, "checkout", "-q", "FETCH_HEAD");
      // GitHub makes new commits even where it could fast-forward.
      git(folder, "-c", "user.name=Forge", "rebase", "-q", "--force-rebase", base);
    } else {
      git(folder, "merge", "-q", "--no-commit", method === "squash" ? "--squash" : "--no-ff", "FETCH_HEAD");
      git(folder, "commit", "-q", "--allow-empty", "-m", `Merge pull request #${number}`);
    }
    git(folder, "push", "-q", "origin", `HEAD:refs/heads/${base}`);
  });
}
