import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { HostedRepository } from "./forge.js";
import { CLEAN_ENV, Repo, type RunOptions, scratchFolder } from "./repo.js";

export const BRANCH = "ai-tasks/spelling/repository/main";

/**
 * A clone as a runner has it: depth 1, one branch, no credentials, detached. The fake forge runs in this process, so
 * git must never be waited for synchronously while it talks to one.
 */
export async function runnerClone(hosted: HostedRepository) {
  const repo = new Repo(scratchFolder(), hosted.env);
  await remoteGit(repo, "clone", "-q", "--depth=1", "--single-branch", hosted.authUrl, ".");
  repo.git("remote", "set-url", "origin", hosted.remoteUrl);
  repo.git("checkout", "-q", "--detach");
  return repo;
}

/** A person's full clone, on this branch. Push from it with `remoteGit`. */
export async function personClone(hosted: HostedRepository, branch = "main") {
  const repo = new Repo(scratchFolder(), hosted.env);
  await remoteGit(repo, "clone", "-q", "--branch", branch, hosted.authUrl, ".");
  return repo;
}

export async function remoteGit(repo: Repo, ...args: string[]) {
  return (await promisify(execFile)("git", args, { cwd: repo.path, env: CLEAN_ENV })).stdout.trimEnd();
}

/** One night: a published run from a fresh clone. */
export async function night(hosted: HostedRepository, options: RunOptions = {}) {
  return (await runnerClone(hosted)).run({ ...options, args: ["--publish", ...(options.args ?? [])] });
}
