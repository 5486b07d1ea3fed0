import { describe, expect, onTestFinished, test } from "vitest";
import { startFakeGitHub } from "../support/fake-github.js";
import { personClone, remoteGit } from "../support/hosted.js";
import { KEY, startModel } from "../support/model.js";
import { createRepo, Repo, scratchFolder } from "../support/repo.js";
import { judgedUnits, proofreader, spellingTask } from "../support/spelling.js";

const commands = (stdout: string, name: string) => stdout.split("\n").filter((line) => line.startsWith(`::${name}`));

test("inputs choose the model and the work, and the outputs, log groups and summary report it", async () => {
  const repo = await createRepo({
    ...spellingTask(),
    "ai-tasks/targets/repository.yml": "tasks: [spelling, broken-links]\n",
    "docs/a.md": "Read teh [guide](gone.md).\n",
    "docs/b.md": "A wierd page.\n",
    "docs/c.md": "Left seperate.\n",
  });
  const { url, requests } = await startModel(proofreader());
  const inputs = { model: "scripted", "base-url": url, "api-key": KEY, publish: "FALSE", "max-units": "" };
  const run = await repo.action({ ...inputs, tasks: "spelling\n broken-links,", units: "docs/{a,b}.md" });

  expect(run).toMatchObject({ code: 0, outputs: { findings: "3", fixes: "2", "pull-requests": "[]" } });
  expect(run.result.tasks.map(({ task }) => task)).toEqual(["spelling", "broken-links"]);
  expect(judgedUnits(requests)).not.toContain("docs/c.md");
  expect(run.stdout.split("\n").filter((line) => /^::(end)?group/.test(line))).toEqual([
    "::group::spelling",
    "::endgroup::",
    "::group::broken-links",
    "::endgroup::",
  ]);
  expect(run.stdout.split("\n").filter((line) => line.includes(KEY))).toEqual([`::add-mask::${KEY}`]);
  expect(run.summary).toContain(
    "| ✅ spelling | 3 in scope, 2 due: 2 judged | 2 new; none open | 2 kept, in 2 files |",
  );
  expect(run.summary).toMatch(/broken-links: open findings[\s\S]*gone\.md/);
});

test("only a run with debug logging lists the config files", async () => {
  const repo = await createRepo({ "ai-tasks/targets/site.yml": "tasks: [broken-links]\n", "README.md": "Hello.\n" });
  const debugLines = async (env: Record<string, string>) =>
    commands((await repo.action({ publish: "false" }, { env })).stdout, "debug");

  expect(await debugLines({ RUNNER_DEBUG: "1" })).toContain("::debug::Config file: ai-tasks/targets/site.yml");
  expect(await debugLines({})).toEqual([]);
});

test.each([
  [{ "max-units": "many" }, 'The input max-units must be a whole number above 0, not "many".'],
  [{ publish: "maybe" }, "The input publish must be true or false"],
  [{ command: "deploy" }, "must be run, respond, refresh, publish or test"],
  [{ command: "respond" }, "respond needs a comment on a pull request"],
  [{ command: "refresh", "dry-run": "true" }, "refresh has no dry run"],
  [{ config: "nowhere", publish: "false" }, "The config path nowhere does not exist"],
])("the inputs %j fail the step, which still sets its outputs and summary", async (inputs, message) => {
  const run = await (await createRepo()).action(inputs);
  expect(run).toMatchObject({ code: 1, outputs: { findings: "0" }, result: { ok: false, tasks: [] } });
  expect(commands(run.stdout, "error")).toEqual([expect.stringContaining(message)]);
  expect(run.summary).toContain(message.slice(0, 20));
});

test("a comment on an issue is nothing to respond to", async () => {
  const payload = { issue: { number: 1 }, comment: { id: 2 } };
  const run = await (await createRepo()).action({}, { event: "issue_comment", payload });
  expect(run).toMatchObject({ code: 0, summary: expect.stringContaining("nothing to do") });
});

test("command: test runs the cases, and writes their results in the summary", async () => {
  const repo = await createRepo({
    ...spellingTask(),
    "ai-tasks/tasks/spelling/cases/noisy/case.yml": "findings: []",
    "ai-tasks/tasks/spelling/cases/noisy/files/docs/a|b.md": "teh\n",
  });
  const run = await repo.action({ command: "test", repeat: "2" }, { model: await startModel(proofreader()) });
  expect(run).toMatchObject({ code: 1, result: { tasks: [{ status: "failed", precision: 0 }] } });
  expect(run.summary).toContain("| noisy | ❌ failed, 0 of 2 runs succeeded | Not expected: TYPO in docs/a\\|b.md");
  expect(commands(run.stdout, "error")).toEqual(["::error title=spelling::noisy: failed"]);
});

describe("on a pull request", () => {
  /** The base has moved on since the branch left it, and since the event was sent. */
  async function pullRequest(changes: Record<string, string | null>) {
    const origin = await createRepo({
      ...spellingTask(),
      "ai-tasks/targets/site.yml": "root: site\ntasks: [spelling]\n",
      "site/docs/old.md": "An old wierd page.\n",
      "site/docs/removed.md": "Not seperate.\n",
    });
    origin.git("checkout", "-q", "-b", "topic");
    origin.commit(changes);
    origin.commit();
    origin.git("checkout", "-q", "main");
    origin.commit({ "site/docs/earlier.md": "It occured.\n" });
    const [head, base] = ["topic", "main"].map((ref) => ({ ref, sha: origin.git("rev-parse", ref) }));
    origin.commit({ "site/docs/later.md": "We recieve it.\n" });
    origin.git("checkout", "-q", "-b", "merge");
    origin.git("merge", "-q", "--no-edit", "topic");
    const clone = (branch: string) => {
      const repo = new Repo(scratchFolder());
      repo.git("clone", "-q", "--depth=1", "--branch", branch, `file://${origin.path}`, ".");
      repo.git("checkout", "-q", "--detach");
      return repo;
    };
    return { clone, event: { event: "pull_request", payload: { pull_request: { number: 7, head, base } } } };
  }

  test.each(["merge", "topic"])("a shallow checkout of %s has only the changed units annotated", async (branch) => {
    const changes = { "site/docs/[new], a.md": "# New\n\nRead teh guide.\n", "site/docs/removed.md": null };
    const { clone, event } = await pullRequest(changes);
    const [repo, model] = [clone(branch), await startModel(proofreader())];
    const run = await repo.action({}, { ...event, model });

    expect(run).toMatchObject({ code: 0, outputs: { findings: "1", fixes: "0" } });
    expect(commands(run.stdout, "warning")).toEqual([
      expect.stringMatching(
        /^::warning title=spelling \(site\)%3A TYPO \[\w{12}\],file=site\/docs\/\[new\]%2C a\.md,line=3::Write "the"\.$/,
      ),
    ]);
    expect(judgedUnits(model.requests)).toEqual(["docs/[new], a.md"]);
    expect(model.requests).toHaveLength(1);
    expect([repo.git("status", "--porcelain"), repo.git("rev-list", "--count", "HEAD")]).toEqual(["", "1"]);
  });

  test("a checkout with no credentials fetches the base with the token, and needs only the base's name", async () => {
    const forge = await startFakeGitHub();
    onTestFinished(() => forge.stop());
    const hosted = await forge.createRepository({ "old.md": "[a](gone.md)\n" });
    const author = await personClone(hosted);
    author.commit({ "new.md": "[b](lost.md)\n" });
    await remoteGit(author, "push", "-q", "origin", "HEAD:refs/heads/topic");
    const repo = new Repo(scratchFolder(), hosted.env);
    await remoteGit(repo, "clone", "-q", "--depth=1", "--branch=topic", hosted.authUrl, ".");
    repo.git("remote", "set-url", "origin", hosted.remoteUrl);

    const run = await repo.action({}, { event: "pull_request", env: { GITHUB_BASE_REF: "main" } });
    expect(commands(run.stdout, "warning")).toEqual([expect.stringContaining("file=new.md,line=1")]);
    expect(await hosted.pullRequests()).toEqual([]);
  });

  test("a change that touches no unit costs no request", async () => {
    const { clone, event } = await pullRequest({ "code.js": "// teh\n" });
    const run = await clone("merge").action({}, event);
    expect(run).toMatchObject({ code: 0, result: { tasks: [{ units: { judged: 0 } }] } });
  });
});
