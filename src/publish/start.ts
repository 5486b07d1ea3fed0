import type { StoredSettings } from "../core/entry.js";
import { UserError } from "../core/errors.js";
import { findingsOf, type State, type World } from "../core/world.js";
import { commitsOnlyIn } from "../git/commits.js";
import { git } from "../git/process.js";
import type { PullRequest } from "../github/forge.js";
import { parseState, type StateFiles } from "../state/files.js";
import { retire } from "../state/fixes.js";
import { mergeStates } from "../state/merge.js";
import { stateFilesIn } from "../state/stored.js";
import type { Closed } from "./closed.js";
import { type Joined, mergeBase } from "./merge-base.js";
import { replay } from "./replay.js";
import type { Names, Site } from "./site.js";

/** The remote as it stands. */
export type Tips = {
  base: string;
  branch?: string;
  journal?: string;
  pullRequest?: PullRequest /** Of a pull request that has ended. */;
  head?: string;
};

/** What a published run starts from, before the journal. */
export type Start = {
  tips: Tips;
  /** The commit that new commits go on. */
  head: string;
  world: World;
  stateFiles: StateFiles;
  baseState: State;
  /** What reviewers can see already: the branch's state if it goes on, else the base's. */
  shown: State;
  /** The branch goes on, rather than being replaced after its pull request ended. */
  continues: boolean;
  /** The base has come to conflict with the branch. */
  conflicted: boolean;
  /** The files in which a person's commit conflicts with the base. */
  blocked?: string[];
  /** For a pull request that was closed unmerged and is not accounted for. */
  readClosed?: () => Promise<Closed>;
};

export async function readTips({ remote, forge }: Site, names: Names): Promise<Tips> {
  const pullRequest = await forge.latestPullRequest(names.branch, names.base);
  const refs = [`refs/heads/${names.base}`, `refs/heads/${names.branch}`, names.journalRef];
  if (pullRequest && pullRequest.state !== "open") refs.push(`refs/pull/${pullRequest.number}/head`);
  const found = await remote.tips(refs);
  const [base, branch, journal, head] = refs.map((ref) => found.get(ref));
  if (!base) throw new UserError(`origin has no branch ${names.base}. Push it, or give another base.`);
  return { base, branch, journal, pullRequest, head: head ?? (refs.length > 3 ? branch : undefined) };
}

export async function findStart(
  site: Site,
  names: Names,
  tips: Tips,
  settings: StoredSettings | undefined,
): Promise<Start> {
  const { store, remote } = site;
  const { base, branch, pullRequest } = tips;
  const stateAt = async (commit: string): Promise<State> =>
    parseState(names.directory, await stateFilesIn(store, commit, names.directory));
  const fetched = async (commit: string): Promise<World> => {
    await remote.fetch([commit]);
    return { ...(await stateAt(commit)), files: await store.snapshotOf(commit) };
  };
  const moved = branch !== undefined && branch !== tips.head;
  await remote.fetch(moved ? [base, branch] : [base]);
  const baseState = await stateAt(base);
  const branchState = moved ? await onBranch(names, () => stateAt(branch)) : undefined;

  const ended = pullRequest && pullRequest.state !== "open" ? pullRequest : undefined;
  const accounted =
    ended !== undefined &&
    Math.max(baseState.memory.accounted ?? 0, branchState?.memory.accounted ?? 0) >= ended.number;
  const continues = branchState !== undefined && (!ended || accounted);
  const start = { tips, baseState, shown: continues ? branchState : baseState, continues };
  let joined: Joined = { head: base, state: baseState, conflicted: false };

  if (branch && branchState && continues) {
    await remote.deepen(branch, [base]);
    const own = await commitsOnlyIn(store, branch, [base]);
    // Our commits rest on the recorded base, so if the base branch lacks it, that was rewritten.
    const rewritten = own.find(({ id }) => id === branchState.memory.base)?.id;
    const common = rewritten ?? (await git(store, ["merge-base", branch, base], { allow: [1] }));
    const ancestor = common === base ? baseState : common ? await stateAt(common).catch(() => baseState) : baseState;
    const state = retire(mergeStates(ancestor, branchState, baseState), findingsOf(baseState));
    const voice = { commit: (settings ?? branchState.memory.settings)?.commit ?? {}, author: site.author };
    if (rewritten) joined = await replay(site, names, branch, rewritten, base, state);
    else if (common === base) joined = { head: branch, state, conflicted: false };
    else joined = await mergeBase(site, names, voice, branch, base, state);
  } else if (branch && branchState && tips.head) {
    await remote.deepen(branch, [tips.head]);
    const state = retire(mergeStates(await fetched(tips.head), branchState, baseState), findingsOf(baseState));
    joined = await replay(site, names, branch, tips.head, base, state);
    if ("head" in joined) joined.conflicted = false;
  }

  const { head, state, conflicted } =
    "head" in joined ? joined : { head: branch ?? base, state: start.shown, conflicted: false };
  const closedHead = ended?.state === "closed" && !accounted ? tips.head : undefined;
  const readClosed = async (number: number, commit: string): Promise<Closed> => {
    const atHead = await fetched(commit);
    return { number, root: names.root, head: atHead, ancestor: await fetched(atHead.memory.base ?? base) };
  };
  return {
    ...start,
    head,
    conflicted,
    world: retire({ ...state, files: await store.snapshotOf(head) }, findingsOf(baseState)),
    stateFiles: await stateFilesIn(store, head, names.directory),
    blocked: "blocked" in joined ? joined.blocked : undefined,
    readClosed: ended && closedHead ? () => readClosed(ended.number, closedHead) : undefined,
  };
}

async function onBranch<T>({ branch }: Names, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof UserError
      ? new UserError(`On the branch ${branch}, ${error.message}`, { cause: error })
      : error;
  }
}
