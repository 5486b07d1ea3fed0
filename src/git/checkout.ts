import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { UserError } from "../core/errors.js";
import type { ObjectFormat } from "../core/hash.js";
import { type Env, type GitContext, GitError, git, gitEnv, gitList, withConfig } from "./run-git.js";

/** The user's clone. We read it; only a local run writes to its working tree. */
export type Checkout = GitContext & {
  top: string;
  gitDirectory: string;
  commonDirectory: string;
  format: ObjectFormat;
  /** The settings in force there, keyed as `git config --list` prints them. */
  config: ReadonlyMap<string, string>;
};

export async function findCheckout(directory: string, processEnv: Env): Promise<Checkout> {
  if (!existsSync(directory)) throw new UserError(`${directory} does not exist.`);
  // In a container job the workspace belongs to another user, and the checkout step's exception for it is gone.
  const trusted = processEnv.GITHUB_ACTIONS === "true" ? processEnv.GITHUB_WORKSPACE : undefined;
  const env = withConfig(gitEnv(processEnv), trusted ? [["safe.directory", trusted]] : []);
  const place = { cwd: directory, env };
  const asked = ["--show-toplevel", "--git-dir", "--git-common-dir", "--show-object-format"];
  const [answer, settings] = await Promise.all([
    git(place, ["rev-parse", "--path-format=absolute", ...asked]).catch((error: unknown) => {
      if (!(error instanceof GitError) || !/not a git repository|must be run in a work tree/.test(error.stderr))
        throw error;
      throw new UserError(
        `${directory} is not in a git checkout. Run this inside one; in a workflow, put actions/checkout before this step.`,
      );
    }),
    gitList(place, ["config", "--list", "-z"]),
  ]);
  const [shownTop = "", gitDirectory = "", commonDirectory = "", format] = answer.split("\n");
  const top = await realpath(shownTop);
  const config = new Map(
    settings.map((setting) => {
      const [key = "", ...value] = setting.split("\n");
      return [key, value.length === 0 ? "true" : value.join("\n")];
    }),
  );
  return { cwd: top, env, top, gitDirectory, commonDirectory, format: format === "sha256" ? format : "sha1", config };
}

export function isOn(checkout: Checkout, setting: string): boolean {
  return /^(true|yes|on|1)$/i.test(checkout.config.get(setting) ?? "");
}

/** Undefined in a repository that has no commit yet. */
export async function headCommit(checkout: Checkout): Promise<string | undefined> {
  return (await git(checkout, ["rev-parse", "--quiet", "--verify", "HEAD^{commit}"], { allow: [1] })) || undefined;
}

/** Undefined where HEAD is detached. */
export async function currentBranch(checkout: Checkout): Promise<string | undefined> {
  return (await git(checkout, ["branch", "--show-current"])) || undefined;
}

/** Those of the paths that git's ignore rules match, whether or not they exist. */
export async function ignoredAmong(checkout: Checkout, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  // This one command refuses literal pathspecs; "./" keeps a leading colon from being read as magic.
  const place = { cwd: checkout.top, env: { ...checkout.env, GIT_LITERAL_PATHSPECS: undefined } };
  const input = paths.map((path) => `./${path}\0`).join("");
  const ignored = await gitList(place, ["check-ignore", "--no-index", "-z", "--stdin"], { input, allow: [1] });
  return ignored.map((path) => path.slice(2));
}
