import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { UserError } from "../../src/core/errors.js";
import { Forge } from "../../src/github/forge.js";
import { locateForge } from "../../src/github/locate-forge.js";
import { startFakeGitHub } from "../support/fake-github.js";
import { BOT, type HostedRepository, OWNER, TEAM, type TestForge } from "../support/forge.js";
import { git } from "../support/forge-git.js";
import { startGitea } from "../support/gitea.js";
import { describeWith } from "../support/tools.js";

const HEAD = "ai-tasks/docs/main";
const DRAFT = { head: HEAD, base: "main", title: "Fix the docs", body: "One fix." };

function clientOf(repo, { token = repo.env.AI_TASKS_GITHUB_TOKEN, ...env } = {}) {
  return new Forge(locateForge(undefined, { ...repo.env, ...env }), token);
}

function tipOf(repo, ref) {
  return git(".", "ls-remote", repo.remoteUrl, ref).split("\t")[0];
}

// Gitea is slow to take a push, so the tests that can do so share a repository, each with a pull request of its own.
function onEitherForge(start, { isGitea }) {
  let server: TestForge;
  let repo: HostedRepository;
  let forge: Forge;
  beforeAll(async () => {
    server = await start();
    repo = await server.createRepository({ "docs/a (1).md": "one\r\ntwo\r\nthree\r\n" });
    await repo.push(HEAD, { "docs/a (1).md": "one\r\n2\r\nthree\r\n" });
    await repo.addUser("wanda", "write");
    await repo.addUser("rita", "read");
    forge = clientOf(repo);
  });
  afterAll(() => server?.stop());

  async function withPullRequest(check, draft = DRAFT) {
    const opened = await forge.open(draft);
    try {
      await check(opened.pullRequest.number, opened);
    } finally {
      await repo.close(opened.pullRequest.number);
    }
  }

  async function buryUnderOthers() {
    for (let others = 0; others < 2; others++) await repo.close((await forge.open(DRAFT)).pullRequest.number);
  }

  test("a pull request is opened, found, updated, and opened only once", () =>
    withPullRequest(async (number, { pullRequest, notes }) => {
      const { url } = (await repo.pullRequests()).at(-1);
      expect(pullRequest).toEqual({
        ...DRAFT,
        headCommit: tipOf(repo, `refs/heads/${HEAD}`),
        number,
        url,
        state: "open",
        own: true,
        author: BOT,
      });
      expect(notes).toEqual([]);
      expect(await forge.latestPullRequest(HEAD, "main")).toEqual(pullRequest);
      expect(await forge.latestPullRequest(HEAD, "release/1")).toBeUndefined();
      expect(await forge.latestPullRequest("ai-tasks/docs", "main")).toBeUndefined();

      await forge.update(number, { body: "Two fixes: {a} :b é." });
      expect(await forge.pullRequest(number)).toEqual({ ...pullRequest, body: "Two fixes: {a} :b é." });

      const again = await forge.open({ ...DRAFT, title: "Again" });
      expect(again.pullRequest).toEqual({ ...pullRequest, title: "Again" });
      expect((await repo.pullRequests()).at(-1)).toMatchObject({ number, title: "Again", body: DRAFT.body });
    }));

  test("labels and reviewers are added, and those that cannot be are only noted", async () => {
    await repo.addLabel("docs");
    const wishes = { labels: ["docs", "new"], reviewers: ["nobody-at-all", "@wanda", `${OWNER}/${TEAM}`], draft: true };
    const onGitea = [expect.stringContaining("not a draft"), expect.stringContaining("label new was not added")];
    await withPullRequest(
      async (number, { notes }) => {
        expect(notes).toEqual([...(isGitea ? onGitea : []), expect.stringContaining("ask nobody-at-all for a review")]);
        expect(await repo.reviewers(number)).toEqual(["wanda", TEAM]);
        const made = isGitea ? { labels: ["docs"], draft: false } : { labels: ["docs", "new"], draft: true };
        expect((await repo.pullRequests()).at(-1)).toMatchObject(made);
      },
      { ...DRAFT, ...wishes },
    );
  });

  test("comments of both kinds come oldest first, without a pending review's", () =>
    withPullRequest(async (number) => {
      const path = "docs/a (1).md";
      const first = await repo.comment(number, "wanda", "/reject");
      await repo.commentOnLine(number, "rita", { path, line: 2, body: "new side" });
      await forge.comment(number, "Done.");
      await repo.commentOnLine(number, "wanda", { path, line: 2, side: "old", body: "old side" });
      await repo.commentOnLine(number, "rita", { path, line: 3, body: "context" });
      await repo.commentOnLine(number, BOT, { path, line: 1, body: "unfinished", pending: true });
      await repo.editComment(first, "/reject a1");

      const comments = await forge.comments(number);
      expect(comments.map(({ author, body, diffLine }) => [author, body, diffLine])).toEqual([
        ["wanda", "/reject a1", undefined],
        ["rita", "new side", { path, line: 2, text: "2", side: "new" }],
        [BOT, "Done.", undefined],
        ["wanda", "old side", { path, line: 2, text: "two", side: "old" }],
        ["rita", "context", { path, line: 3, text: "three", side: "new" }],
      ]);
      expect(new Set(comments.map(({ id }) => id)).size).toBe(5);
      for (const { url } of comments) expect(url).toContain(repo.env.GITHUB_REPOSITORY);
      expect((await repo.comments(number)).map(({ body }) => body)).toEqual(["/reject a1", "Done."]);
    }));

  test("write access is told from read access, from no account, and from a forge that will not say", async () => {
    const logins = ["wanda", "Wanda", BOT, "rita", "nobody-at-all", "other[bot]"];
    const answers = await Promise.all(logins.map((login) => forge.access(login)));
    expect(answers).toEqual(["write", "write", "write", "none", "none", "none"]);
    expect(await clientOf(repo, { token: repo.writeOnlyToken }).access("wanda")).toBe("untold");
  });

  test("with no API address, the server is asked what kind it is, and file links suit it", async () => {
    const unsure = clientOf(repo, { GITHUB_API_URL: undefined });
    expect(await unsure.access("wanda")).toBe("write");
    const url = await unsure.fileUrl(HEAD, "docs/a (1).md", 2);
    const [route, view] = isGitea ? ["src/branch", "display=source"] : ["blob", "plain=1"];
    const page = `${repo.env.GITHUB_SERVER_URL}/${repo.env.GITHUB_REPOSITORY}/${route}/${HEAD}/docs/a%20%281%29.md`;
    expect(url).toBe(`${page}?${view}#L2`);
    expect(await forge.fileUrl(HEAD, "docs/a (1).md")).toBe(page);
    if (isGitea) expect(await (await fetch(url)).text()).toContain('id="L2"');
  });

  test.each([
    [{ token: "not-the-real-token" }, /401.*wrong or has expired/],
    [{ token: "not-the-real-token", GITHUB_API_URL: undefined }, /401.*wrong or has expired/],
    [{ GITHUB_REPOSITORY: "acme/missing" }, /404.*acme\/missing.*GITHUB_REPOSITORY/],
  ])("the mistake %j is explained, without the token", async (mistake, advice) => {
    const error = await clientOf(repo, mistake)
      .latestPullRequest(HEAD, "main")
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(advice);
    expect(error.message).not.toContain(mistake.token ?? repo.env.AI_TASKS_GITHUB_TOKEN);
  });

  test("the latest is found behind others, merged or closed, with its branch gone, and is never a fork's", async () => {
    const head = "reviews/life";
    await repo.push(head, { "b.md": "b\n" });
    const closed = (await forge.open({ ...DRAFT, head })).pullRequest.number;
    await repo.close(closed);
    expect(await forge.latestPullRequest(head, "main")).toMatchObject({ number: closed, state: "closed" });

    const merged = (await forge.open({ ...DRAFT, head })).pullRequest.number;
    const tip = tipOf(repo, `refs/heads/${head}`);
    await repo.merge(merged, "squash", { deleteBranch: true });
    expect([tipOf(repo, `refs/heads/${head}`), tipOf(repo, `refs/pull/${merged}/head`)]).toEqual(["", tip]);

    await buryUnderOthers();
    const fork = await repo.openFromFork("rita", head, { "c.md": "c\n" });
    expect(await forge.pullRequest(fork)).toMatchObject({ head, own: false, author: "rita", state: "open" });
    expect(await forge.latestPullRequest(head, "main")).toMatchObject({ number: merged, state: "merged", head });
  });

  test("a pull request into a base with a slash is found after it closed", async () => {
    await repo.push("release/1", {});
    const { pullRequest } = await forge.open({ ...DRAFT, base: "release/1" });
    await repo.close(pullRequest.number);
    await buryUnderOthers();
    expect(await forge.latestPullRequest(HEAD, "release/1")).toEqual({ ...pullRequest, state: "closed" });
  });
}

describe("on GitHub", () => onEitherForge(startFakeGitHub, { isGitea: false }));
describeWith(["gitea"], "on Gitea", () => onEitherForge(() => startGitea({ pageSize: 1 }), { isGitea: true }));
