import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BRANCH, personClone, runnerClone } from "../../support/hosted.js";
import { Repo, scratchFolder } from "../../support/repo.js";
import { TWO_TYPOS, useForge } from "../../support/scene.js";
import { spellingTask } from "../../support/spelling.js";

const stage = useForge();

test("pullRequest and commit shape the pull request and every commit, also those that answer a comment", async () => {
  const pullRequest = {
    title: "docs: correct typos",
    labels: ["docs"],
    reviewers: ["wanda", "acme/writers"],
    draft: true,
  };
  const scene = await stage(
    { "docs/a.md": "Read teh guide.\n" },
    { pullRequest, commit: { prefix: "docs(spelling)", signoff: true } },
  );
  await scene.night({ env: { AI_TASKS_GIT_NAME: "Night Shift", AI_TASKS_GIT_EMAIL: "night@example.invalid" } });
  const id = scene.idOf("teh");
  // Without a person's commit the branch would be built afresh, with no merge and no taking back.
  await scene.commit(BRANCH, { "NOTES.md": "By hand.\n" }, "By hand");
  await scene.commit("main", { "README.md": "Moved on.\n" });
  await scene.command(1, `/dismiss ${id}`);

  expect(await scene.hosted.pullRequests()).toMatchObject([
    { title: pullRequest.title, labels: ["docs"], draft: true },
  ]);
  expect(await scene.hosted.reviewers(1)).toEqual(["wanda", "writers"]);
  expect(scene.log()).toEqual([
    "docs(spelling): fix TYPO in docs/a.md",
    "docs(spelling): update the report: Spelling",
    "By hand",
    "docs(spelling): merge main into the report branch",
    `docs(spelling): take back the fix of ${id} in docs/a.md`,
    "docs(spelling): update the report: Spelling",
  ]);
  expect(scene.log("%(trailers:key=Signed-off-by,valueonly,separator=)")).toEqual(scene.log("%an <%ae>").with(2, ""));
  expect(scene.log("%an")[0]).toBe("Night Shift");
  expect(scene.log("%b")[0]).toContain(`TYPO: A misspelt word.\n\nThe finding is ${id}.`);
});

test("a checkout that signs with an SSH key has every commit of ours signed, and a person's left as it is", async () => {
  const scene = await stage();
  const keys = new Repo(scratchFolder());
  const key = join(keys.path, "key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  keys.write({ allowed: `* ${keys.read("key.pub")}` });
  scene.git("config", "gpg.ssh.allowedSignersFile", join(keys.path, "allowed"));
  async function signedNight(signingKey = key) {
    const repo = await runnerClone(scene.hosted);
    const settings = { "commit.gpgSign": "true", "gpg.format": "ssh", "user.signingKey": signingKey };
    for (const [name, value] of Object.entries(settings)) repo.git("config", name, value);
    return repo.run({ model: scene.model, args: ["--publish"] });
  }
  expect(await signedNight(`${key}-missing`)).toMatchObject({ code: 1, problems: [expect.stringContaining("sign")] });
  expect(scene.tip()).toBe("");
  expect(await signedNight()).toMatchObject({ problems: [], usage: { requests: 0 } });
  await scene.commit(BRANCH, { "NOTES.md": "By hand.\n" });
  await scene.commit("main", { "docs/c.md": "It occured.\n" });

  expect((await signedNight()).problems).toEqual([]);

  expect(scene.log("%G?").join("")).toBe("GGGNGGG");
});

test("a target with a root publishes its state there, to a base with a slash, and answers a comment", async () => {
  const target = { "ai-tasks/targets/site.yml": "root: packages/site\ntasks:\n  spelling: {}\n" };
  const scene = await stage({ ...target, "packages/site/index.html": "", "docs/a.md": "Outside, teh root.\n" });
  const [base, branch] = ["release/1.x", "ai-tasks/spelling/site/release/1.x"];
  await scene.hosted.push(base, { "packages/site/docs/a.md": "Read teh guide.\n" });

  expect(await scene.night({ args: ["--base", base] })).toMatchObject({ target: "site", files: ["docs/a.md"] });

  expect(await scene.hosted.pullRequests()).toMatchObject([{ head: branch, base }]);
  expect(scene.changed(branch, base)).toEqual(["packages/site/docs/a.md"]);
  expect(await scene.body()).toContain(`/blob/${branch}/packages/site/docs/a.md`);
  const [{ id }] = scene.findings(branch, "packages/site/.ai-tasks/spelling");
  await scene.command(1, `/reject ${id} It is a name.`);
  expect(scene.changed(branch, base)).toEqual([]);
});

test("on one target's report branch, `all` leaves another target's merged fixes alone", async () => {
  const scene = await stage({
    "ai-tasks/targets/one.yml": "root: one\ntasks:\n  spelling: {}\n",
    "ai-tasks/targets/two.yml": "root: two\ntasks:\n  spelling: {}\n",
    "one/docs/a.md": "Read teh guide.\n",
    "two/docs/b.md": "A wierd page.\n",
  });
  const repo = await personClone(scene.hosted);
  await repo.run({ model: scene.model });
  repo.commit();
  repo.git("checkout", "-q", "-b", "ai-tasks/spelling/one/main");
  await repo.cli(["dismiss", "all"]);
  expect([repo.read("one/docs/a.md"), repo.read("two/docs/b.md")]).toEqual(["Read teh guide.\n", "A weird page.\n"]);
});

test("awkward names, modes and line ends are committed as they are, and survive a rewritten base", async () => {
  const names = ["docs/[id].md", "docs/-x.md", "docs/a b.md", 'docs/say "hi".md', "docs/文档/é.md"];
  const scene = await stage(Object.fromEntries(names.map((name) => [name, "One.\r\nRead teh guide."])));
  await scene.person("main", (repo) => {
    chmodSync(join(repo.path, names[0]), 0o755);
    repo.commit();
  });
  await scene.night();
  await scene.person("main", (repo) => repo.git("commit", "--amend", "-m", "Reworded"));
  expect((await scene.night()).judged).toEqual([]);
  for (const name of names) expect(scene.read(name)).toBe("One.\r\nRead the guide.");
  expect(scene.git("ls-tree", "-r", BRANCH).match(/^100755.*/gm)).toEqual([expect.stringContaining(names[0])]);
  expect(scene.log()).toHaveLength(names.length + 1);
});

test("one task's broken branch does not keep another from publishing", async () => {
  const scene = await stage({ ...TWO_TYPOS, ...spellingTask({}, "other") });
  await scene.hosted.push("ai-tasks/other/repository/main", { ".ai-tasks/other/open.json": "{" });
  expect(await scene.attempt()).toMatchObject({
    code: 1,
    problems: [expect.stringContaining(".ai-tasks/other/open.json")],
  });
  expect(await scene.hosted.pullRequests()).toMatchObject([{ head: BRANCH }]);
});

test("publishing starts as many git processes for 12 fixes as for 2, and lists the whole tree once", async () => {
  const tools = new Repo(scratchFolder());
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  tools.write({ git: `#!/bin/sh\necho "$*" >> "${tools.path}/calls"\nexec "${real}" "$@"\n` });
  chmodSync(join(tools.path, "git"), 0o755);
  async function callsFor(count: number) {
    const pages = (text: string) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, at) => [`docs/${at}.md`, `Page ${at} is teh best.\n${text}\n`]),
      );
    const scene = await stage(pages("One."));
    tools.write({ calls: "" });
    const env = { PATH: `${tools.path}:${process.env.PATH}` };
    await scene.night({ env });
    // Every fix has to be lifted, put back and replayed.
    await scene.person("main", (repo) => {
      repo.write(pages("Two."));
      repo.git("commit", "--all", "--amend", "--no-edit");
    });
    await scene.night({ env });
    expect(scene.log()).toHaveLength(count + 1);
    return readFileSync(join(tools.path, "calls"), "utf8").trim().split("\n");
  }
  const [few, many] = [await callsFor(2), await callsFor(12)];
  expect(many).toHaveLength(few.length);
  expect(many.filter((call) => /^ls-tree -r -z --full-tree \w+$/.test(call))).toHaveLength(2);
});

test("a person's ticket number and checklist outlive the renewal of the body, even if added during the push", async () => {
  const scene = await stage();
  await scene.night();
  await scene.commit("main", { "docs/c.md": "It occured.\n" });
  const edited = `DOC-12\n\n${await scene.body()}\n- [ ] Ask legal\n`;
  scene.hosted.before("POST /issues/1/comments", () => scene.hosted.editBody(1, edited));

  await scene.night();

  expect(await scene.body()).toMatch(/^DOC-12\n\n<!--.*occured.*\n\n- \[ \] Ask legal\n$/s);
  expect((await scene.body()).match(/How to answer/g)).toHaveLength(1);
});
