import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { serveGit } from "./fake-github-git.js";
import { type Asked, answer, NOT_FOUND, type Reply, type Switches } from "./fake-github-routes.js";
import { Store } from "./fake-github-store.js";
import { BOT, type HostedRepository, OWNER, type TestForge, WRITE_ONLY_BOT } from "./forge.js";
import { git, pushFiles, pushMerge } from "./forge-git.js";

export type Fault = {
  /** `drop` closes the connection, and `hang` never answers. */
  status: number | "drop" | "hang";
  message?: string;
  /** Sent in place of the usual `{ message }`. */
  body?: unknown;
  headers?: Record<string, string>;
  /** The request takes effect, and only its answer is spoilt. */
  carriedOut?: boolean;
  /** Default: 1. */
  times?: number;
  /** How many such requests pass first. */
  skip?: number;
  /** After each failure, one such request passes. */
  alternates?: boolean;
};

/** Requests are matched and logged as their method and the path below the repository: `POST /issues/1/comments`. */
export interface FakeRepository extends HostedRepository {
  /** The bare repository. */
  folder: string;
  store: Store;
  switches: Switches;
  /** The same repository over HTTP, where git's requests are logged and can fail too: `GIT git-receive-pack`. */
  httpUrl: string;
  requests: string[];
  /** The API's requests that were carried out, with their answers. */
  exchanges: { asked: Asked; reply: Reply }[];
  isVerified(commit: string): boolean;
  editBody(number: number, body: string): void;
  fail(request: string | RegExp, fault: Fault): void;
  /** Runs once, before the next such request is answered, or after `skip` of them have passed. */
  before(request: string | RegExp, action: () => unknown, options?: { skip?: number }): void;
  /** Other people's closed pull requests, with no commits behind them. */
  addClosedPullRequests(count: number): void;
  /** As on GitHub, open pull requests into it follow, and those that have ended keep the old name. */
  renameDefaultBranch(from: string, to: string): void;
  changeBase(number: number, base: string): void;
}

type Trap = { request: string | RegExp; skip: number; times: number; fault?: Fault; action?: () => unknown };
type Hosted = { store: Store; repository: FakeRepository; traps: Trap[] };

const tokenOf = (login: string) => `ghs_token_of_${login}`;

/**
 * GitHub's REST API over bare repositories, at the root and under /api/v3. It answers from the test's own process, so
 * a program that calls it must be started asynchronously. `stop` throws whatever went wrong inside it.
 */
export async function startFakeGitHub(): Promise<TestForge<FakeRepository>> {
  const folder = mkdtempSync(join(tmpdir(), "fake-github-"));
  const hosted = new Map<string, Hosted>();
  const crashes: unknown[] = [];
  const server = createServer(async (request, response) => {
    const reply = await serve(hosted, request).catch((error): Reply => {
      crashes.push(error);
      return { status: 400, body: { message: `The fake GitHub failed: ${error}` } };
    });
    if (reply === "drop") response.destroy();
    if (typeof reply === "string") return;
    // Fixtures run git synchronously, and a kept-alive connection that times out meanwhile would lose a request.
    response.writeHead(reply.status, { "content-type": "application/json", connection: "close", ...reply.headers });
    response.end(Buffer.isBuffer(reply.body) ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    async createRepository(files) {
      const slug = `${OWNER}/repo-${hosted.size + 1}`;
      const store = new Store(join(folder, `${slug}.git`), slug, `${url}/${slug}`);
      pushFiles(store.folder, "main", files);
      const traps: Trap[] = [];
      const repository = repositoryOver(store, url, traps);
      hosted.set(slug, { store, repository, traps });
      return repository;
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
      rmSync(folder, { recursive: true, force: true });
      if (crashes.length > 0) throw crashes[0];
    },
  };
}

async function serve(hosted: Map<string, Hosted>, request: IncomingMessage): Promise<Reply | "drop" | "hang"> {
  const url = new URL(request.url ?? "", `http://${request.headers.host}`);
  const [, gitSlug = "", gitPath] = /^\/([^/]+\/[^/]+)\.git\/(.*)$/.exec(url.pathname) ?? [];
  const overGit = hosted.get(gitSlug);
  if (overGit) {
    const body = await buffer(request);
    const route = `GIT ${gitPath}${url.search}`;
    overGit.repository.requests.push(route);
    return answerOrFail(overGit.traps, route, () => serveGit(overGit.store.folder, gitPath, url, request, body));
  }
  const [, slug = "", path] = /^(?:\/api\/v3)?\/repos\/([^/]+\/[^/]+)(.*)$/.exec(url.pathname) ?? [];
  const found = hosted.get(slug);
  if (!found) return NOT_FOUND;
  const route = `${request.method} ${path}`;
  found.repository.requests.push(route);
  const login = [BOT, WRITE_ONLY_BOT].find((bot) => request.headers.authorization?.split(" ")[1] === tokenOf(bot));
  if (!login) return { status: 401, body: { message: "Bad credentials" } };

  const asked: Asked = { route, url, login, fields: JSON.parse((await text(request)) || "{}") };
  return answerOrFail(found.traps, route, () => {
    const reply = answer(found.store, found.repository.switches, asked);
    found.repository.exchanges.push({ asked, reply });
    return reply;
  });
}

async function answerOrFail(
  traps: Trap[],
  route: string,
  carryOut: () => Reply | Promise<Reply>,
): Promise<Reply | "drop" | "hang"> {
  const fault = await spring(traps, route);
  if (!fault) return carryOut();
  if (fault.carriedOut) await carryOut();
  const { status, message = "Server Error", body = { message }, headers } = fault;
  return typeof status === "string" ? status : { status, body, headers };
}

/** Runs the actions that are due, and gives the first fault that is. */
async function spring(traps: Trap[], route: string): Promise<Fault | undefined> {
  let fault: Fault | undefined;
  for (const trap of traps) {
    const matches = typeof trap.request === "string" ? trap.request === route : trap.request.test(route);
    if (!matches || trap.times === 0 || (fault && trap.fault) || trap.skip-- > 0) continue;
    trap.times--;
    trap.skip = trap.fault?.alternates ? 1 : 0;
    fault ??= trap.fault;
    await trap.action?.();
  }
  return fault;
}

function repositoryOver(store: Store, url: string, traps: Trap[]): FakeRepository {
  const remoteUrl = pathToFileURL(store.folder).href;

  function end(number: number, state: "merged" | "closed", deleteBranch?: boolean, first?: (base: string) => void) {
    const pull = store.pull(number);
    if (store.stateOf(pull) !== "open") throw new Error(`Pull request ${number} is not open.`);
    first?.(pull.base);
    store.setState(pull, state);
    if (deleteBranch) git(store.folder, "update-ref", "-d", `refs/heads/${pull.head}`);
  }

  function changeBase(number: number, base: string) {
    store.setState(Object.assign(store.pull(number), { base }), "open");
  }

  return {
    remoteUrl,
    authUrl: remoteUrl,
    folder: store.folder,
    store,
    env: {
      AI_TASKS_GITHUB_TOKEN: tokenOf(BOT),
      GITHUB_API_URL: url,
      GITHUB_SERVER_URL: url,
      GITHUB_REPOSITORY: store.slug,
    },
    writeOnlyToken: tokenOf(WRITE_ONLY_BOT),
    switches: {
      actionsMayOpen: true,
      drafts: true,
      filterFindsDeletedBranches: true,
      extras: true,
      needSignatures: [],
      signs: true,
    },
    httpUrl: `${url}/${store.slug}.git`,
    requests: [],
    exchanges: [],
    editBody: (number, body) => void Object.assign(store.pull(number), { body }),
    isVerified: (commit) => store.verified.has(commit),
    fail: (request, fault) => void traps.push({ request, fault, skip: fault.skip ?? 0, times: fault.times ?? 1 }),
    before: (request, action, options) => void traps.push({ request, action, skip: options?.skip ?? 0, times: 1 }),
    addClosedPullRequests(count) {
      for (let made = 0; made < count; made++) {
        const fields = { head: `other-${made}`, base: "main", title: "Other", body: "", draft: false, author: "other" };
        store.setState(store.addPull(fields), "closed");
      }
    },
    renameDefaultBranch(from, to) {
      git(store.folder, "branch", "--move", from, to);
      for (const pull of store.pulls) {
        if (pull.base === from && store.stateOf(pull) === "open") changeBase(pull.number, to);
      }
    },
    changeBase,
    // The hook has done its work by the time a push returns.
    settle: () => Promise.resolve(),
    pullRequests: async () => store.pulls.map((pull) => store.seen(pull)),
    merge: async (number, method, options) =>
      end(number, "merged", options?.deleteBranch, (base) => pushMerge(store.folder, number, base, method)),
    close: async (number, options) => end(number, "closed", options?.deleteBranch),
    addUser: async (login, access) => void store.access.set(login, access),
    // GitHub makes a label when it is first used.
    addLabel: () => Promise.resolve(),
    comment: async (number, login, body) => store.addComment(number, login, body).id,
    commentOnLine: async (number, login, comment) => store.addLineComment(number, login, comment),
    async editComment(id, body) {
      Object.assign(store.comments[id - 1], { body, updatedAt: store.now() });
    },
    comments: async (number) =>
      store.comments.filter((one) => one.number === number).map(({ id, author, body }) => ({ id, author, body })),
    reviewers: async (number) => [...store.pull(number).reviewers],
    push: async (branch, files) => pushFiles(store.folder, branch, files),
    async openFromFork(login, branch, files) {
      // Only the pull request's own ref keeps a fork's commit in this repository.
      pushFiles(store.folder, "main", files, "incoming");
      const fields = { head: branch, base: "main", title: "From a fork", body: "", draft: false, author: login };
      const { number } = store.addPull({ ...fields, fork: login }, "refs/heads/incoming");
      git(store.folder, "update-ref", "-d", "refs/heads/incoming");
      return number;
    },
  };
}
