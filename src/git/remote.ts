import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { LimitFunction } from "p-limit";
import { GitError, type SimpleGit, simpleGit } from "simple-git";
import { messageOf, UserError } from "../core/errors.js";
import { adviceFor, mayPass, saysRefHadMoved } from "./explain-remote-failure.js";
import { hasFilesOf } from "./has-commit.js";
import type { Store } from "./private-store.js";
import { FETCH, git } from "./run-git.js";

const FIRST_DEPTH = 32;
const DEPTH_LIMIT = 2 ** 27;
const SILENCE_TIMEOUT_MS = 10 * 60_000;
/** Before each further try of what failed by a fault that may pass. */
const PAUSES_MS = [1000, 2000, 4000, 8000];
const FETCH_TO_REFS = [...FETCH, "--no-prune", "--refmap="];
const PUSH = ["push", "--porcelain", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];

/** The checkout's `origin`, as seen from our private store. */
export class Remote {
  /** Fetching moves the store's shallow boundary, so whatever reads history does so inside this. */
  readonly exclusively: LimitFunction;
  private readonly client: SimpleGit;

  constructor(
    private readonly store: Store,
    private readonly wait: (milliseconds: number) => Promise<void> = sleep,
  ) {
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

  /** Fetches commits that the forge made on top of ones that we have. With a depth, they could not be pushed. */
  fetchOnTop(commit: string): Promise<void> {
    return this.download([commit], undefined);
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
    await this.withRetries("fetch from", () =>
      this.client.raw([...FETCH_TO_REFS, ...depthOption, "origin", ...refspecs]),
    );
  }

  /** Moves a ref only if it is still at `lease` (undefined: does not exist). False if someone else moved it first. */
  async push(commit: string, ref: string, lease: string | undefined): Promise<boolean> {
    const args = [...PUSH, `--force-with-lease=${ref}:${lease ?? ""}`, "origin", `${commit}:${ref}`];
    for (let tries = 0; ; tries++) {
      try {
        // Two jobs that do the same in the same second make the same commit. Only one may think that it pushed it.
        const wasThere = /^=\t/m.test(await this.client.raw(args));
        return !wasThere || tries > 0 || commit === lease;
      } catch (error) {
        const message = messageOf(error).trim();
        // Servers word a lost race in many ways, and a push may have arrived although its answer did not.
        const now = (await this.tips([ref])).get(ref);
        if (now !== lease) return now === commit && (tries > 0 || !saysRefHadMoved(message));
        if (!(await this.pauseToTryAgain(message, tries))) throw new PushRefused(ref, message);
      }
    }
  }

  /** Sets a ref that holds nobody's work, wherever it is. With no commit, deletes it. */
  async overwrite(ref: string, commit = ""): Promise<void> {
    for (let tries = 0; ; tries++) {
      try {
        await this.client.raw([...PUSH, "--force", "origin", `${commit}:${ref}`]);
        return;
      } catch (error) {
        const message = messageOf(error).trim();
        if (!(await this.pauseToTryAgain(message, tries))) throw new PushRefused(ref, message);
      }
    }
  }

  /** `verb` completes "Could not … origin". */
  private async withRetries<T>(verb: string, call: () => Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      try {
        return await call();
      } catch (error) {
        const message = messageOf(error).trim();
        if (await this.pauseToTryAgain(message, tries)) continue;
        throw new UserError(`Could not ${verb} origin: ${message}${adviceFor(message)}`, { cause: error });
      }
    }
  }

  /** False, with no pause, if the fault will last or the tries are used up. */
  private async pauseToTryAgain(message: string, earlierTries: number): Promise<boolean> {
    const pause = PAUSES_MS[earlierTries];
    if (pause === undefined || !mayPass(message)) return false;
    await this.wait(pause);
    return true;
  }
}

/** A push that failed although nobody else had moved the ref. */
export class PushRefused extends UserError {
  /** GitHub says this when the base's workflows changed a moment ago, and also when its own check timed out. */
  readonly worthRetrying: boolean;

  constructor(ref: string, message: string) {
    super(`Could not push ${ref}: ${message}${adviceFor(message)}`);
    this.worthRetrying = /create or update workflow|workflow can be created or updated/i.test(message);
  }
}
