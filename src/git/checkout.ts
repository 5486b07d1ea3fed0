import { existsSync, realpathSync } from "node:fs";
import type { Env } from "../core/env.js";
import { UserError } from "../core/errors.js";
import type { ObjectFormat } from "../core/hash.js";
import { type GitContext, GitError, git, gitEnv, gitList, withConfig, zeroEnded } from "./run-git.js";

/** The user's clone. We read it; only a local run writes to its working tree. */
export type Checkout = GitContext & {
  /** The top directory of the working tree. */
  top: string;
  gitDirectory: string;
  /** Holds the objects and the settings. It differs from `gitDirectory` in a linked worktree. */
  commonDirectory: string;
  format: ObjectFormat;
  /** The settings in force there, keyed as `git config --list` prints them. */
  config: ReadonlyMap<string, string>;
  /** The URL that git fetches origin from, with its `insteadOf` rules applied. */
  originUrl?: string;
};

type Setting = [key: string, value: string];
type Layout = Pick<Checkout, "top" | "gitDirectory" | "commonDirectory" | "format">;

export async function findCheckout(
  directory: string,
  processEnv: Env,
  workspace = processEnv.GITHUB_WORKSPACE,
): Promise<Checkout> {
  if (!existsSync(directory)) throw new UserError(`${directory} does not exist.`);
  // In a container job the workspace belongs to another user, and the checkout step's exception for it is gone.
  const trusted = processEnv.GITHUB_ACTIONS === "true" ? workspace : undefined;
  const env = withConfig(gitEnv(processEnv), trusted ? [["safe.directory", trusted]] : []);
  const context = { cwd: directory, env };
  const [layout, settings] = await Promise.all([readLayout(context), readSettings(context)]);
  const atTop = { cwd: layout.top, env };
  return { ...atTop, ...layout, config: new Map(settings), originUrl: await findOriginUrl(atTop, settings) };
}

async function readLayout(context: GitContext): Promise<Layout> {
  const options = ["--show-toplevel", "--git-dir", "--git-common-dir", "--show-object-format"];
  const output = await git(context, ["rev-parse", "--path-format=absolute", ...options]).catch((error: unknown) => {
    const isOutside = error instanceof GitError && /not a git repository|must be run in a work tree/.test(error.stderr);
    if (!isOutside) throw error;
    throw new UserError(
      `${context.cwd} is not in a git checkout. Run this inside one; in a workflow, put actions/checkout before this step.`,
    );
  });
  const [top = "", gitDirectory = "", commonDirectory = "", format] = output.split("\n");
  return {
    top: realpathSync.native(top),
    gitDirectory,
    commonDirectory,
    format: format === "sha256" ? format : "sha1",
  };
}

/** In git's order, in which the last of a repeated key counts. */
async function readSettings(context: GitContext): Promise<Setting[]> {
  return (await gitList(context, ["config", "--list", "-z"])).map((setting) => {
    const [key = "", ...valueLines] = setting.split("\n");
    // To git, a key with no value is switched on.
    return [key, valueLines.length === 0 ? "true" : valueLines.join("\n")];
  });
}

/** Git is asked only where there is more to it than one setting, which saves most runs a process. */
async function findOriginUrl(context: GitContext, settings: Setting[]): Promise<string | undefined> {
  const urls = settings.filter(([key]) => key === "remote.origin.url").map(([, url]) => url);
  if (!urls.at(-1)) return undefined;
  const isPlain = urls.length === 1 && !settings.some(([key]) => key.endsWith(".insteadof"));
  return isPlain ? urls[0] : git(context, ["remote", "get-url", "origin"]);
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
  const context = { cwd: checkout.top, env: { ...checkout.env, GIT_LITERAL_PATHSPECS: undefined } };
  const input = zeroEnded(paths.map((path) => `./${path}`));
  const ignored = await gitList(context, ["check-ignore", "--no-index", "-z", "--stdin"], { input, allow: [1] });
  return ignored.map((path) => path.slice("./".length));
}
