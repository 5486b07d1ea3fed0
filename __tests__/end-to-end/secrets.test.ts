import { execFileSync } from "node:child_process";
import MarkdownIt from "markdown-it";
import { afterAll, beforeAll, expect, test } from "vitest";
import { codeTask, fixesWith, folderWith, MODES } from "../support/commands.js";
import { type FakeRepository, startFakeGitHub } from "../support/fake-github.js";
import { BRANCH, night, personClone, runnerClone } from "../support/hosted.js";
import { call, KEY, type Script, say, startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { about, spellingTask } from "../support/spelling.js";
import { needs } from "../support/tools.js";

let forge: Awaited<ReturnType<typeof startFakeGitHub>>;
beforeAll(async () => {
  forge = await startFakeGitHub();
});
afterAll(() => forge.stop());

const gitOf = (hosted: FakeRepository, ...args: string[]) =>
  execFileSync("git", args, { cwd: hosted.folder, encoding: "utf8", maxBuffer: 1 << 28 });

async function postsOn(hosted: FakeRepository) {
  const pulls = await hosted.pullRequests();
  const comments = await Promise.all(pulls.map(({ number }) => hosted.comments(number)));
  return [
    ...pulls.flatMap(({ title, body }) => [title, body]),
    ...comments.flat().flatMap(({ author, body }) => (author === "maintainer" ? [] : body)),
  ];
}

type Ended = { stdout: string; stderr: string; summary?: string; outputs?: object };

/** All that left a run: its log, summary and outputs, every object that it pushed, and its posts. */
async function exitsOf(hosted: FakeRepository, { stdout, stderr, summary, outputs }: Ended) {
  // This is how the runner is told what to mask, and it does not show the line.
  const log = stdout.replace(/^::add-mask::.*$/gm, "");
  const objects = gitOf(hosted, "cat-file", "--batch-all-objects", "--batch");
  return [log, stderr, summary, JSON.stringify(outputs), objects, ...(await postsOn(hosted))].join("\n");
}

/** Reports "teh" with this detail, and corrects it to `replacement`. */
function reporting(detail: string, replacement = "the"): Script {
  const fix = fixesWith((path) => [["edit", { path, oldText: "teh", newText: replacement }]]);
  return (request) => {
    const { phase, text } = about(request);
    if (phase === "fix") return fix(request);
    return submit({ findings: text.includes("teh") ? [{ ruleId: "TYPO", quote: "teh", detail }] : [] });
  };
}

async function comment(hosted: FakeRepository, body: string) {
  await hosted.addUser("maintainer", "write");
  const id = await hosted.comment(1, "maintainer", body);
  const payload = {
    action: "created",
    issue: { number: 1, pull_request: {} },
    comment: { id, body, user: { login: "maintainer" } },
  };
  return (await runnerClone(hosted)).action({}, { event: "issue_comment", payload });
}

test.each([
  ["with a line break in it", "sk-first-half-0123\nsecond-half-4567", /line break|malformed|white space/i],
  ["that the endpoint echoes as it refuses it", "sk-first-half-0123-second-half-4567", /refused/i],
])("a key %s is named as the cause, and no part of it gets out", async (_name, key, cause) => {
  const hosted = await forge.createRepository({ ...spellingTask(), "docs/a.md": "teh\n" });
  const message = `Incorrect API key: ${key}, which starts ${key.slice(0, 14)}`;
  const model = await startModel(() => ({ status: 401, body: { error: { message } } }));
  const env = { AI_TASKS_API_KEY: undefined };
  const action = await (await runnerClone(hosted)).action({ "api-key": key }, { model, env });
  const command = await night(hosted, { model, env: { AI_TASKS_API_KEY: key } });
  for (const ended of [action, command]) {
    expect(ended.code).toBe(1);
    expect(ended.stdout).toMatch(cause);
    expect(await exitsOf(hosted, ended)).not.toMatch(/first-half|second-half/);
  }
});

test.each(MODES)(
  "a command that prints its environment %s shows no key or token, so the model can repeat none",
  async (_mode, args) => {
    if (args.length === 0) needs("bwrap");
    const hosted = await forge.createRepository({
      "docs/a.md": "teh\n",
      ...codeTask(`writes: [], async judge({ exec, agent }) {
      const { text } = await agent.run({ prompt: (await exec("env")).output });
      return [{ ruleId: "TYPO", quote: "teh", detail: text }];
    }`),
    });
    const model = await startModel(({ prompt }) => say(prompt));
    const env = {
      AI_TASKS_API_KEY: undefined,
      ACTIONS_RUNTIME_TOKEN: "runtime-0123456789",
      GITHUB_TOKEN: "ghs_0123456789",
    };
    const ended = await (await runnerClone(hosted)).action({ "api-key": KEY, sandbox: args[1] ?? "" }, { model, env });

    expect(ended.result.tasks[0]).toMatchObject({ problems: [], pullRequest: { number: 1 } });
    // Stars would mean that a secret did reach the command.
    expect(model.requests[0].prompt).toMatch(/^PATH=/m);
    expect(model.requests[0].prompt).not.toMatch(/\*\*\*|INPUT_|_TOKEN|_KEY/);
    const exits = await exitsOf(hosted, ended);
    for (const secret of [KEY, hosted.env.AI_TASKS_GITHUB_TOKEN, "0123456789"]) expect(exits).not.toContain(secret);
  },
);

test("secrets that task code or a model does come by are removed at every exit, and a fix that holds one is discarded", async () => {
  const hosted = await forge.createRepository({
    ...Object.fromEntries(
      ["found", "thrown", "written", "named", "checked"].map((name) => [`docs/${name}.md`, "teh\n"]),
    ),
    ...codeTask(`
      async judge({ unit, payload, agent, log }) {
        const { AI_TASKS_API_KEY: key, "INPUT_GITHUB-TOKEN": token } = process.env;
        const both = key + " " + token + " " + btoa("x-access-token:" + token);
        console.log(both);
        log(both);
        if (unit.key === "docs/thrown.md") throw new Error(both);
        const { text } = await agent.run({ prompt: both });
        return base.judge({ payload }).map((found) => ({ ...found, detail: text + both, discriminator: key, more: { both } }));
      },
      async fix({ repo, unit }) {
        await base.fix({ repo, unit });
        if (unit.key === "docs/written.md") await repo.write(unit.path, process.env.AI_TASKS_API_KEY);
        if (unit.key === "docs/named.md") await repo.write("docs/" + process.env.AI_TASKS_API_KEY + ".txt", "");
      },
      verify({ unit }) {
        if (unit.key === "docs/checked.md") throw new Error(process.env.AI_TASKS_API_KEY + ".".repeat(4980));
      }`),
  });
  const model = await startModel(() => say(`Your key is ${KEY}.`));
  const reports = folderWith({});
  const ended = await (await runnerClone(hosted)).action({ sarif: `${reports.path}/out.sarif` }, { model });
  const token = hosted.env.AI_TASKS_GITHUB_TOKEN;

  expect(ended.result.tasks[0]).toMatchObject({
    units: { failed: 1 },
    fixes: { kept: 1, discarded: 3 },
    pullRequest: { number: 1 },
  });
  const rejected = await comment(hosted, `/reject docs/found.md It quotes ${token}.`);
  const prompts = JSON.stringify(model.requests.map(({ body }) => body));
  const exits = [
    await exitsOf(hosted, ended),
    await exitsOf(hosted, rejected),
    prompts,
    reports.read("out.sarif"),
  ].join("\n");
  expect(exits).toContain("Your key is ***.");
  expect(exits).toContain("It quotes ***.");
  for (const secret of [KEY.slice(-16), token, btoa(`x-access-token:${token}`).slice(20, 44)]) {
    expect(exits.split("\n").filter((line) => line.includes(secret))).toEqual([]);
  }
});

test("a secret that sandbox.env gives to commands reaches no prompt, log or state", async () => {
  needs("bwrap");
  const verify = '! grep -q the "$UNIT" || { echo "$NPM_TOKEN has $(printf %s $NPM_TOKEN | wc -c)"; exit 1; }';
  const repo = await createRepo({ ...spellingTask({ verify, sandbox: { env: "NPM_TOKEN" } }), "docs/a.md": "teh\n" });
  const model = await startModel(reporting("A typo."));
  const run = await repo.run({ model, env: { NPM_TOKEN: "npm_madeup0123" } });
  const exits = [
    run.stdout,
    run.stderr,
    JSON.stringify(model.requests),
    repo.read(".ai-tasks/spelling/open.json"),
  ].join();
  expect(exits).toContain("*** has 14");
  expect(exits).not.toContain("npm_madeup0123");
});

test("workflow commands and terminal escapes in a unit, a name, a reply or a command's output reach the log as text", async () => {
  needs("bwrap");
  const hostile =
    "MARK\n::error::MARK\n  ::set-output name=result::MARK\rsome ##[add-matcher]MARK \x1b[2J\x1b]0;MARK\x07";
  const repo = await createRepo({
    ...spellingTask({
      verify: "grep -q teh docs/a.md || { cat docs/a.md; exit 1; }",
      agent: { fixTools: ["edit", "read"] },
    }),
    "docs/a.md": `teh ${hostile}\n`,
    "docs/b ##[error]MARK\n::error::MARK.md": "Fine.\n",
  });
  const report = reporting(hostile);
  const model = await startModel((request) => {
    if (about(request).unit !== "docs/a.md") return { status: 400, body: { error: { message: hostile } } };
    return request.turn === 0 && about(request).phase === "judge" ? call("read", { path: hostile }) : report(request);
  });
  const action = await repo.action({ publish: "false" }, { model, env: { RUNNER_DEBUG: "1" } });
  repo.write({ ".ai-tasks": null });
  const command = await repo.cli(["run"], { model });
  const status = await repo.cli(["run", "--json", "--dry-run"]);

  expect(Object.keys(action.outputs).sort()).toEqual(["findings", "fixes", "pull-requests", "result"]);
  expect(action.result.tasks[0]).toMatchObject({ units: { judged: 1, failed: 1 }, fixes: { discarded: 1 } });
  for (const log of [action, command, status].map(({ stdout, stderr }) => stdout + stderr)) {
    expect(log).toContain("MARK");
    // Our own annotations have a title, and quote such text in their message.
    expect(log.split(/[\r\n]/).filter((line) => /^\s*::(error::MARK|set-output)|##\[|[^\P{Cc}\t]/u.test(line))).toEqual(
      [],
    );
  }
});

test("mentions and closing keywords notify nobody and close nothing, and the fixed file keeps its exact text", async () => {
  const loud = "@example-user and @example-org/team say this fixes #12";
  const unit = "docs/@example-user fixes #12 [skip ci].md";
  const hosted = await forge.createRepository({ ...spellingTask(), [unit]: `${loud} teh\n` });
  const model = await startModel(reporting(loud, `the ${loud}`));
  expect(await night(hosted, { model })).toMatchObject({ problems: [], fixes: { kept: 1 } });
  expect((await personClone(hosted, BRANCH)).read(unit)).toBe(`${loud} the ${loud}\n`);

  await hosted.push("main", { "docs/b.md": "teh\n" });
  const second = await (await runnerClone(hosted)).action({}, { model });
  expect(await comment(hosted, `/reject all ${loud}\n/dismiss @example-user`)).toMatchObject({ code: 0 });

  const posts = await postsOn(hosted);
  expect(posts.length).toBeGreaterThanOrEqual(4);
  const written = [...posts, second.summary, gitOf(hosted, "log", "--all", "--format=%B")].join("\n");
  expect(written).toContain("example-org/team");
  expect(written).not.toMatch(/@example|#12|\[skip ci\]/);
});

test("of 2,000 findings the body shows what fits and links to the rest, and one that did not fit can be dismissed", async () => {
  const hosted = await forge.createRepository({
    "docs/a.md": "Many.\n",
    ...codeTask(`writes: [], maxPending: 2000, judge: () => Array.from({ length: 2000 }, (_, at) =>
      ({ ruleId: "TYPO", discriminator: String(at), detail: "😀 这个词拼错了 ".repeat(8) + at }))`),
  });
  expect(await night(hosted)).toMatchObject({ problems: [], findings: { open: 2000 } });
  const [{ body }] = await hosted.pullRequests();
  const idsOnBranch = () =>
    JSON.parse(gitOf(hosted, "show", `${BRANCH}:.ai-tasks/spelling/open.json`)).map(({ id }) => id);
  const leftOut = idsOnBranch().filter((id: string) => !body.includes(id));

  expect(Buffer.byteLength(body)).toBeLessThan(65_536);
  expect(body.replaceAll(",", "")).toMatch(
    new RegExp(`\\n${leftOut.length} more did not fit.*\\(http.*report\\.md\\)`),
  );
  expect(await comment(hosted, `/dismiss ${leftOut[0]}`)).toMatchObject({ code: 0 });
  expect(idsOnBranch()).toHaveLength(1999);
  expect(idsOnBranch()).not.toContain(leftOut[0]);
});

test("markup and a copy of our marker in a finding leave the body whole, and the next run finds its pull request", async () => {
  const markup =
    "<details><summary>x\n<!-- ai-tasks:report 0 -->\n<!-- open | bar\n```\n# heading ![x](http://example.invalid/x.png)";
  const pageWith = async (detail: string) => {
    const hosted = await forge.createRepository({ ...spellingTask(), "docs/a.md": "teh\n" });
    const model = await startModel(reporting(detail, detail.replaceAll("\n", " ")));
    expect(await night(hosted, { model })).toMatchObject({ problems: [], fixes: { kept: 1 } });
    const [{ body }] = await hosted.pullRequests();
    return { hosted, model, body, tags: new MarkdownIt({ html: true }).render(body).match(/<[!/\w-]+/g) };
  };
  const [{ hosted, model, body, tags }, plain] = await Promise.all([pageWith(markup), pageWith("Plain")]);
  expect(tags).toEqual(plain.tags);

  const head = gitOf(hosted, "rev-parse", BRANCH);
  expect(await night(hosted, { model })).toMatchObject({
    problems: [],
    units: { judged: 0 },
    pullRequest: { number: 1 },
  });
  expect(await hosted.pullRequests()).toMatchObject([{ body }]);
  expect(gitOf(hosted, "rev-parse", BRANCH)).toBe(head);
});

test("a password in a unit's key is known before the unit's hooks run, however many units there are", async () => {
  const password = ["Zq81", "mPw44xk"].join("");
  const keys = JSON.stringify(["a-page-of-the-site", `https://bob:${password}@db.test/x`, "the-last-page"]);
  const judge = 'judge({ unit, log }) { log("Trying " + unit.key.split(/[:@]/)[2]); return []; }';
  const repo = await createRepo({
    "ai-tasks/tasks/keys/index.ts": `export default { ruleIds: ["A"], scope: () => ${keys}.map((key) => ({ key })), ${judge} };`,
  });
  const { stderr, units } = await repo.run();
  expect([units.judged, stderr]).toEqual([3, expect.stringContaining("Trying ***")]);
  expect(stderr).not.toContain(password);
});
