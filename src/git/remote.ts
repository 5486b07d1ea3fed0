import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { LimitFunction } from "p-limit";
import { GitError, type SimpleGit, simpleGit } from "simple-git";
import { messageOf, UserError } from "../core/errors.js";
import { hasFilesOf } from "./has-commit.js";
import type { Store } from "./private-store.js";
import { git } from "./run-git.js";

const FIRST_DEPTH = 32;
const DEPTH_LIMIT = 2 ** 27;
const SILENCE_TIMEOUT_MS = 10 * 60_000;
const MOST_TRIES = 3;
const PASSING_FAULT = /error: 5\d\d|early EOF|RPC failed|reset by peer|timed out/i;
const FETCH = [
  "fetch",
  "--quiet",
  "--no-tags",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--no-prune",
  "--refmap=",
];
const PUSH = ["push", "--porcelain", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];

/** The checkout's `origin`, as seen from our private store. */
export class Remote {
  /** Fetching moves the store's shallow boundary, so whatever reads history does so inside this. */
  readonly exclusively: LimitFunction;
  private readonly client: SimpleGit;

  constructor(private readonly store: Store) {
    this.exclusively = store.historyLock;
    const env = Object.fromEntries(Object.entries(store.env).filter(([, value]) => value !== undefined));
    // The environment is the user's own and ours, so none of it needs simple-git's guard.
    this.client = simpleGit({
      baseDir: store.cwd,
      allowEnvironment: Object.keys(env),
      allowConfig: ["*"],
      unsafe: { allowUnsafeConfigEnvCount: true },
      timeout: { block: SILENCE_TIMEOUT_MS },
      // By default a failure that prints nothing counts as success.
      errors: (error, { exitCode }) => error ?? (exitCode === 0 ? undefined : Buffer.from(`git exited ${exitCode}`)),
    }).env(env);
  }

  /** The commit of each of these refs that exists. */
  async tips(refs: readonly string[]): Promise<Map<string, string>> {
    const listed = await this.withRetries("read", () => this.client.listRemote(["origin", ...refs]));
    return new Map([...listed.matchAll(/^([0-9a-f]+)\t(.+)$/gm)].map(([, id = "", ref = ""]) => [ref, id]));
  }

  /** Every branch with its commit, and the default branch. */
  async branches(): Promise<{ tips: Map<string, string>; main?: string }> {
    const listed = await this.withRetries("read", () =>
      this.client.listRemote(["--symref", "origin", "HEAD", "refs/heads/*"]),
    );
    const tips = [...listed.matchAll(/^([0-9a-f]+)\trefs\/heads\/(.+)$/gm)].map(
      ([, id = "", name = ""]) => [name, id] as const,
    );
    return { tips: new Map(tips), main: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listed)?.[1] };
  }

  /** Makes sure that we have these commits' files, if not their history. */
  async fetch(commits: readonly string[]): Promise<void> {
    const missing: string[] = [];
    for (const id of new Set(commits)) {
      if (!(await hasFilesOf(this.store, id))) missing.push(id);
    }
    if (missing.length === 0) return;
    const isShallow = (await this.shallowCommits()).size > 0;
    await this.download(missing, isShallow ? 1 : undefined);
  }

  /** Like `fetch`, but false if the server will not hand one of the commits out: it may be hidden there, or gone. */
  async fetchIfOffered(...commits: string[]): Promise<boolean> {
    try {
      await this.fetch(commits);
      return true;
    } catch (error) {
      const gitError = error instanceof UserError ? error.cause : undefined;
      if (gitError instanceof GitError && /not our ref|unadvertised object/.test(gitError.message)) return false;
      throw error;
    }
  }

  /**
   * Fetches until every commit that only one side has is here with its parents. Stopping as soon as `merge-base` answers
   * could give too old a base, and a merge from that would silently undo a change.
   */
  async deepen(side: string, other: string): Promise<void> {
    await this.fetch([side, other]);
    for (let depth = FIRST_DEPTH; depth < DEPTH_LIMIT; depth *= 8) {
      const boundary = await this.shallowCommits();
      if (boundary.size === 0) return;
      const unshared = await git(this.store, ["rev-list", `${side}...${other}`]);
      if (!unshared.split("\n").some((id) => boundary.has(id))) return;
      await this.download([side, other], depth);
    }
  }

  /** The commits whose parents we lack. Empty unless the clone is shallow. */
  private async shallowCommits(): Promise<Set<string>> {
    const path = join(this.store.directory, "shallow");
    return new Set(existsSync(path) ? (await readFile(path, "utf8")).split("\n").filter(Boolean) : []);
  }

  private async download(commits: readonly string[], depth: number | undefined): Promise<void> {
    const depthOption = depth ? [`--depth=${depth}`] : [];
    const refspecs = [...new Set(commits)].map((id) => `+${id}:refs/fetched/${id}`);
    await this.withRetries("fetch from", () => this.client.raw([...FETCH, ...depthOption, "origin", ...refspecs]));
  }

  /** Moves a ref only if it is still at `lease` (undefined: does not exist). False if someone else moved it first. */
  async push(commit: string, ref: string, lease: string | undefined): Promise<boolean> {
    try {
      await this.client.raw([...PUSH, `--force-with-lease=${ref}:${lease ?? ""}`, "origin", `${commit}:${ref}`]);
      return true;
    } catch (error) {
      // Servers word a lost race in many ways, and a push may have arrived although its answer did not.
      const now = (await this.tips([ref])).get(ref);
      if (now !== lease) return now === commit;
      throw new PushRefused(ref, messageOf(error).trim());
    }
  }

  /** `verb` completes "Could not … origin". */
  private async withRetries<T>(verb: string, call: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await call();
      } catch (error) {
        const message = messageOf(error).trim();
        if (tries < MOST_TRIES && PASSING_FAULT.test(message)) continue;
        throw new UserError(`Could not ${verb} origin: ${message}${adviceFor(message)}`, { cause: error });
      }
    }
  }
}

/** A push that failed although nobody else had moved the ref. */
export class PushRefused extends UserError {
  /** GitHub says this when the base's workflows changed a moment ago, and also when its own check timed out. */
  readonly worthRetrying: boolean;

  constructor(ref: string, message: string) {
    super(`Could not push ${ref}: ${message}${adviceFor(message)}`);
    this.worthRetrying = /create or update workflow|workflow can be created or updated|error: 5\d\d/i.test(message);
  }
}

function adviceFor(message: string): string {
  if (/GH013/.test(message)) return "\nA repository rule refuses this push. Let the ai-tasks/** branches bypass it.";
  if (/cannot lock ref.*exists|refname conflict/s.test(message)) {
    return "\nA branch whose name is a part of this one's is in the way. Rename or delete it.";
  }
  if (/could not read Username|Authentication failed|\b40[13]\b|denied/i.test(message)) {
    return "\nCheck that the token has not expired and may write: a workflow needs `permissions: contents: write`.";
  }
  return "";
}
