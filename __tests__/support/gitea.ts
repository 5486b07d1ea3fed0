import { tmpdir } from "node:os";
import { vi } from "vitest";
import {
  BOT,
  type HostedRepository,
  OWNER,
  type SeenPullRequest,
  TEAM,
  type TestForge,
  WRITE_ONLY_BOT,
} from "./forge.js";
import { git, pushFiles } from "./forge-git.js";
import { ADMIN, launchGitea, PASSWORD } from "./gitea-server.js";

type Named = { name: string };
type User = { login: string };
type Pull = Pick<SeenPullRequest, "number" | "title" | "body" | "draft"> & {
  state: "open" | "closed";
  merged: boolean;
  html_url: string;
  head: { label: string; repo_id: number };
  base: { ref: string; repo_id: number };
  labels: Named[] | null;
  requested_reviewers: User[] | null;
  requested_reviewers_teams: Named[] | null;
};

const POLLING = { timeout: 30_000, interval: 50 };

export interface GiteaRepository extends HostedRepository {
  /** An administrator's request, with a path below the repository. */
  api<T>(method: string, path: string, body?: object): Promise<T>;
}

/** A real Gitea. A small `pageSize` makes a few pull requests enough to test paging. */
export async function startGitea({ pageSize = 50 } = {}): Promise<TestForge<GiteaRepository>> {
  const server = await launchGitea(pageSize);
  const site = new Site(server.url);
  try {
    await site.api("POST", "/orgs", { username: OWNER });
    const team = {
      name: TEAM,
      permission: "read",
      includes_all_repositories: true,
      units: ["repo.code", "repo.pulls"],
    };
    await site.api("POST", `/orgs/${OWNER}/teams`, team);
    const tokens = { admin: await site.tokenOf(BOT), write: await site.tokenOf(WRITE_ONLY_BOT) };
    let count = 0;
    return { createRepository: (files) => createRepository(site, `repo-${++count}`, tokens, files), stop: server.stop };
  } catch (error) {
    await server.stop();
    throw error;
  }
}

class Site {
  private readonly users = new Set<string>();

  constructor(readonly url: string) {}

  async api<T>(method: string, path: string, body?: object, login = ADMIN): Promise<T> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Basic ${btoa(`${login}:${PASSWORD}`)}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`Gitea answered ${method} ${path} with ${response.status}: ${text}`);
    return JSON.parse(text || "null");
  }

  /** Makes the account on first use. */
  async user(login: string): Promise<string> {
    if (this.users.has(login)) return login;
    const user = { username: login, email: `${login}@example.invalid`, password: PASSWORD };
    await this.api("POST", "/admin/users", { ...user, must_change_password: false });
    this.users.add(login);
    return login;
  }

  async tokenOf(login: string): Promise<string> {
    const token = { name: "tests", scopes: ["write:repository", "write:issue"] };
    return (await this.api<{ sha1: string }>("POST", `/users/${login}/tokens`, token, await this.user(login))).sha1;
  }

  authUrl(repository: string): string {
    return `${this.url.replace("://", `://${ADMIN}:${PASSWORD}@`)}/${repository}.git`;
  }
}

async function createRepository(
  site: Site,
  name: string,
  tokens: { admin: string; write: string },
  files: Record<string, string>,
): Promise<GiteaRepository> {
  const slug = `${OWNER}/${name}`;
  const authUrl = site.authUrl(slug);
  const api = <T>(method: string, path: string, body?: object, login?: string) =>
    site.api<T>(method, `/repos/${slug}${path}`, body, login);

  async function addUser(login: string, permission: string) {
    await api("PUT", `/collaborators/${await site.user(login)}`, { permission });
  }

  async function pulls(state: string, page = 1): Promise<Pull[]> {
    const some = await api<Pull[]>("GET", `/pulls?state=${state}&limit=50&page=${page}`);
    return some.length === 0 ? [] : [...some, ...(await pulls(state, page + 1))];
  }

  async function settle() {
    await vi.waitUntil(async () => {
      const open = (await pulls("open")).filter((pull) => pull.head.repo_id === pull.base.repo_id);
      if (open.length === 0) return true;
      const lines = git(tmpdir(), "ls-remote", authUrl).split("\n");
      const tip = (ref: string) => lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0];
      return open.every((pull) => tip(`refs/pull/${pull.number}/head`) === tip(`refs/heads/${pull.head.label}`));
    }, POLLING);
  }

  async function end(number: number, deleteBranch: boolean | undefined, how: () => Promise<unknown>) {
    await settle();
    await how();
    if (!deleteBranch) return;
    const { head } = await api<Pull>("GET", `/pulls/${number}`);
    await api("DELETE", `/branches/${encodeURIComponent(head.label)}`);
  }

  async function tryMerge(number: number, method: string): Promise<boolean> {
    try {
      await api("POST", `/pulls/${number}/merge`, { Do: method });
      return true;
    } catch (error) {
      // Gitea says this while it checks for conflicts, and goes on saying it if it found one.
      if (/try again later/i.test(String(error))) return false;
      throw error;
    }
  }

  await site.api("POST", `/orgs/${OWNER}/repos`, { name, default_branch: "main" });
  await addUser(BOT, "admin");
  await addUser(WRITE_ONLY_BOT, "write");
  pushFiles(authUrl, "main", files);
  await vi.waitUntil(async () => !(await api<{ empty: boolean }>("GET", "")).empty, POLLING);

  return {
    remoteUrl: `${site.url}/${slug}.git`,
    authUrl,
    api,
    env: {
      AI_TASKS_GITHUB_TOKEN: tokens.admin,
      GITHUB_API_URL: `${site.url}/api/v1`,
      GITHUB_SERVER_URL: site.url,
      GITHUB_REPOSITORY: slug,
    },
    writeOnlyToken: tokens.write,
    settle,
    addUser,
    async pullRequests() {
      await settle();
      return (await pulls("all")).map(toSeen).sort((a, b) => a.number - b.number);
    },
    merge: (number, method, options) =>
      end(number, options?.deleteBranch, () =>
        vi.waitUntil(() => tryMerge(number, method), { ...POLLING, timeout: 15_000 }),
      ),
    close: (number, options) =>
      end(number, options?.deleteBranch, () => api("PATCH", `/pulls/${number}`, { state: "closed" })),
    addLabel: (label) => api("POST", "/labels", { name: label, color: "#cccccc" }),
    async comment(number, login, body) {
      return (await api<{ id: number }>("POST", `/issues/${number}/comments`, { body }, await site.user(login))).id;
    },
    async commentOnLine(number, login, { path, line, body, side = "new", pending }) {
      await settle();
      await site.user(login);
      const comments = [{ path, body, [`${side}_position`]: line }];
      const review = { event: pending ? "PENDING" : "COMMENT", body: pending ? "Not finished." : "", comments };
      const { id } = await api<{ id: number }>("POST", `/pulls/${number}/reviews`, review, login);
      const made = await api<{ id: number }[]>("GET", `/pulls/${number}/reviews/${id}/comments`, undefined, login);
      return Math.max(...made.map((comment) => comment.id));
    },
    editComment: (id, body) => api("PATCH", `/issues/comments/${id}`, { body }),
    async comments(number) {
      const all = await api<{ id: number; user: User; body: string }[]>("GET", `/issues/${number}/comments`);
      return all.map(({ id, user, body }) => ({ id, author: user.login, body }));
    },
    async reviewers(number) {
      const pull = await api<Pull>("GET", `/pulls/${number}`);
      const teams = (pull.requested_reviewers_teams ?? []).map((team) => team.name);
      return [...(pull.requested_reviewers ?? []).map((user) => user.login), ...teams];
    },
    async push(branch, changed) {
      pushFiles(authUrl, branch, changed);
      await settle();
    },
    async openFromFork(login, branch, changed) {
      await api("POST", "/forks", {}, await site.user(login));
      pushFiles(site.authUrl(`${login}/${name}`), branch, changed);
      const pull = { head: `${login}:${branch}`, base: "main", title: "From a fork" };
      return (await api<Pull>("POST", "/pulls", pull, login)).number;
    },
  };
}

function toSeen(pull: Pull): SeenPullRequest {
  const { number, title, body, draft } = pull;
  const labels = (pull.labels ?? []).map((label) => label.name);
  const state = pull.merged ? "merged" : pull.state;
  return { number, state, title, body, head: pull.head.label, base: pull.base.ref, url: pull.html_url, labels, draft };
}
