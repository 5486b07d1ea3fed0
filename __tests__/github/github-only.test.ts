import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { Forge } from "../../src/github/forge.js";
import { locateForge } from "../../src/github/locate-forge.js";
import { type FakeRepository, startFakeGitHub } from "../support/fake-github.js";
import type { TestForge } from "../support/forge.js";
import { git } from "../support/forge-git.js";

const HEAD = "ai-tasks/docs";
const DRAFT = { head: HEAD, base: "main", title: "Fix the docs", body: "One fix." };

let server: TestForge<FakeRepository>;
let repo: FakeRepository;
let forge: Forge;
let waits: number[];

function clientWith(timeoutMs) {
  const wait = async (milliseconds) => void waits.push(milliseconds);
  return new Forge(locateForge(undefined, repo.env), `${repo.env.AI_TASKS_GITHUB_TOKEN}\r\n`, { timeoutMs, wait });
}

const count = (route) => repo.requests.filter((request) => request === route).length;

beforeAll(async () => {
  server = await startFakeGitHub();
});
afterAll(() => server.stop());
beforeEach(async () => {
  repo = await server.createRepository({ "a.md": "one\n" });
  await repo.push(HEAD, { "a.md": "1\n" });
  waits = [];
  forge = clientWith(30_000);
});

describe("finding", () => {
  test("among a thousand pull requests, ours takes one request and none takes four", async () => {
    await forge.open(DRAFT);
    await repo.close(1, { deleteBranch: true });
    repo.addClosedPullRequests(1000);
    expect(await forge.latestPullRequest(HEAD, "main")).toMatchObject({ number: 1, state: "closed" });
    expect(count("GET /pulls")).toBe(1);
    expect(await forge.latestPullRequest("unused", "main")).toBeUndefined();
    expect(count("GET /pulls")).toBe(5);
  });

  test("a recent one is found even if the filter misses its deleted branch", async () => {
    repo.switches.filterFindsDeletedBranches = false;
    await forge.open(DRAFT);
    await repo.close(1, { deleteBranch: true });
    repo.addClosedPullRequests(150);
    expect(await forge.latestPullRequest(HEAD, "main")).toMatchObject({ number: 1 });
  });

  test("comments are read to the last page", async () => {
    await forge.open(DRAFT);
    const bodies = Array.from({ length: 205 }, (_, index) => `Comment ${index}`);
    for (const body of bodies) await repo.comment(1, "wanda", body);
    expect((await forge.comments(1)).map(({ body }) => body)).toEqual(bodies);
  });

  test("a server with only pull requests and their conversation is enough", async () => {
    repo.switches.extras = false;
    expect((await forge.open({ ...DRAFT, labels: ["docs"], reviewers: ["wanda"] })).notes).toHaveLength(2);
    await forge.comment(1, "Done.");
    const comments = await forge.comments(1);
    expect(comments).toMatchObject([{ body: "Done." }]);
  });

  test("access is asked once for each login, and a failure is neither an answer nor remembered", async () => {
    await repo.addUser("wanda", "write");
    repo.fail(/permission/, { status: 403, headers: { "retry-after": "3600" } });
    await expect(forge.access("wanda")).rejects.toThrow(/rate limit. Run again in 60 min/);
    expect([await forge.access("wanda"), await forge.access("WANDA")]).toEqual(["write", "write"]);
    expect(repo.requests).toHaveLength(2);
  });
});

describe("refusals", () => {
  test("when Actions may not open a pull request, the setting and a compare link are given", async () => {
    repo.switches.actionsMayOpen = false;
    await expect(forge.open(DRAFT)).rejects.toThrow(/Workflow permissions.*\/compare\/main\.\.\.ai-tasks\/docs/);
  });

  test("a missing permission names the line to add, and is not tried again", async () => {
    repo.fail("POST /pulls", { status: 403, message: "Resource not accessible by integration" });
    await expect(forge.open(DRAFT)).rejects.toThrow(/`pull-requests: write`.*`permissions:`/);
    expect(repo.requests).toEqual(["POST /pulls"]);
  });

  test("a refused draft is opened as an ordinary pull request", async () => {
    repo.switches.drafts = false;
    expect((await forge.open({ ...DRAFT, draft: true })).notes).toEqual([expect.stringContaining("not a draft")]);
    expect(await repo.pullRequests()).toMatchObject([{ state: "open", draft: false }]);
  });

  test("other refusals quote the forge, but never the token", async () => {
    await expect(forge.open({ ...DRAFT, body: "x".repeat(65_537) })).rejects.toThrow(/422.*body is too long/);
    repo.fail("GET /pulls/1", { status: 400, message: `Bad\nheader ${repo.env.AI_TASKS_GITHUB_TOKEN}` });
    await expect(forge.pullRequest(1)).rejects.toThrow("(Bad header ***)");
  });

  test.each([
    ["", /is missing/],
    ["ghs_one\nghs_two", /stray character/],
  ])("the token %j is refused before any request", (token, message) => {
    expect(() => new Forge(forge.address, token)).toThrow(message);
  });
});

describe("trouble", () => {
  const date = "Thu, 01 Jan 2026 00:00:00 GMT";
  const reset = String(Date.parse(date) / 1000 + 42);

  test.each([
    [{ status: 502, times: 2 }, [1000, 2000]],
    [{ status: "drop" }, [1000]],
    [{ status: 429, headers: { "retry-after": "7" } }, [7000]],
    [{ status: 403, headers: { date, "retry-after": "Thu, 01 Jan 2026 00:00:09 GMT" } }, [9000]],
    [{ status: 403, headers: { date, "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset } }, [42_000]],
    [{ status: 403, message: "You have exceeded a secondary rate limit.", times: 2 }, [60_000, 120_000]],
  ])("after %j the request is repeated, with waits of %j", async (fault, expected) => {
    repo.fail("POST /pulls", fault);
    expect((await forge.open(DRAFT)).pullRequest.number).toBe(1);
    expect(waits).toEqual(expected);
  });

  test.each([
    [{ status: 503 }, /answered 503.*Run again later/],
    [{ status: "drop" }, /did not answer.*GITHUB_API_URL/],
    [{ status: 200, body: "<html>Sign in</html>" }, /not as a forge's API does.*GITHUB_API_URL/],
  ])("lasting trouble, %j, ends after four tries", async (fault, message) => {
    repo.fail("GET /pulls", { ...fault, times: 9 });
    await expect(forge.latestPullRequest(HEAD, "main")).rejects.toThrow(message);
    expect(repo.requests).toHaveLength(4);
  });

  test("a request that is never answered is given up", async () => {
    repo.fail("GET /pulls/1", { status: "hang", times: 9 });
    await expect(clientWith(30).pullRequest(1)).rejects.toThrow(/did not answer.*timeout/);
  });

  test("a pull request whose answer was lost is not asked for again", async () => {
    repo.fail("POST /pulls", { status: "drop", carriedOut: true });
    await forge.open({ ...DRAFT, labels: ["docs"] });
    expect(count("POST /pulls")).toBe(1);
    expect(await repo.pullRequests()).toMatchObject([{ labels: ["docs"] }]);
  });

  test.each([true, false])("a failed comment, carried out: %s, is posted once beside its twin", async (carriedOut) => {
    await forge.open(DRAFT);
    await forge.comment(1, "Done.");
    repo.fail("POST /issues/1/comments", { status: 502, carriedOut });
    await forge.comment(1, "Done.");
    expect(await repo.comments(1)).toHaveLength(2);
  });
});

describe("a pull request's state", () => {
  const tip = (ref) => git(repo.folder, "rev-parse", ref);

  test.each([
    ["merge", "4"],
    ["squash", "3"],
    ["rebase", "3"],
  ])("is merged after a %s, even one just before the request", async (method, commits) => {
    await forge.open(DRAFT);
    await repo.push("main", { "b.md": "b\n" });
    repo.before("GET /pulls/1", () => repo.merge(1, method), { skip: 1 });
    expect([(await forge.pullRequest(1)).state, (await forge.pullRequest(1)).state]).toEqual(["open", "merged"]);
    expect(git(repo.folder, "show", "main:a.md", "main:b.md")).toBe("1\nb");
    expect(git(repo.folder, "rev-list", "--count", "main")).toBe(commits);
  });

  test.each([
    [`:${HEAD}`, "closed"],
    [`+main:${HEAD}`, "closed"],
    [`${HEAD}:main`, "merged"],
  ])("after a push of %s is %s, and its ref no longer follows the branch", async (refspec, state) => {
    await forge.open(DRAFT);
    await repo.push(HEAD, { "a.md": "2\n" });
    expect(tip("refs/pull/1/head")).toBe(tip(HEAD));
    git(repo.folder, "push", repo.authUrl, refspec);
    const frozen = tip("refs/pull/1/head");
    await repo.push(HEAD, { "a.md": "3\n" });
    expect(await forge.latestPullRequest(HEAD, "main")).toMatchObject({ state });
    expect(tip("refs/pull/1/head")).toBe(frozen);
  });
});
