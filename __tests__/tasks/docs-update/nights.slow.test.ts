import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { below, command, PAGE, PROJECT, stepOf, target, writer } from "../../support/docs-update.js";
import { startFakeGitHub } from "../../support/fake-github.js";
import { call, type Script, startModel, submit, turns } from "../../support/model.js";
import { createRepo, Repo, scratchFolder } from "../../support/repo.js";
import { Scene } from "../../support/scene.js";

const BRANCH = "ai-tasks/docs-update/repository/main";
const STATE = ".ai-tasks/docs-update";

let forge: Awaited<ReturnType<typeof startFakeGitHub>>;
beforeAll(async () => {
  forge = await startFakeGitHub();
});
afterAll(() => forge?.stop());

/** Shallow clones of a hosted repository. The task has had its first night, and then these flags were added. */
async function hostedWith(flags: string[], script = writer()) {
  const scene = await Scene.on(forge, PROJECT, script);
  await scene.night();
  await scene.commit("main", { "src/cli.js": command(...flags) }, "Add flags");
  await scene.night();
  const documented = () => scene.read("docs/flags.md", BRANCH).match(/--\w+(?=` is)/g);
  const idOf = (name: string) => scene.findings(BRANCH, STATE).find((each) => each.discriminator === name).id;
  const stepsOfNight = async () => {
    const before = scene.model.requests.length;
    await scene.night();
    return scene.model.requests.slice(before).map(stepOf);
  };
  return { scene, documented, idOf, stepsOfNight };
}

test("an open pull request grows, a redo still finds its commit, and a merge leaves nothing to pay for", async () => {
  const { scene, documented, idOf, stepsOfNight } = await hostedWith(["--one"]);
  expect(await scene.body()).toMatch(/Commit \w{7} .*Add flags.*Proof.*--one.* at src\/cli\.js:2/s);
  for (const helper of ["a", "b"]) {
    await scene.commit("main", { [`src/${helper}.js`]: "helper();\n" });
    expect(await stepsOfNight()).toEqual(["spot"]);
  }
  await scene.command(1, `/redo ${idOf("--one")} Be brief`);
  await scene.commit("main", { "src/cli.js": command("--one", "--two") });
  await scene.night();
  expect(scene.model.requests.filter(({ prompt }) => prompt.includes("Be brief"))).toHaveLength(1);
  expect(documented().sort()).toEqual(["--one", "--two"]);

  await scene.hosted.merge(1, "squash");
  expect(await stepsOfNight()).toEqual([]);
  expect(await scene.states()).toEqual(["merged"]);
});

test("a rejected name stays out, its neighbour stays in, and a closed pull request does not come back", async () => {
  const { scene, documented, idOf, stepsOfNight } = await hostedWith(["--one", "--two"]);
  await scene.command(1, `/reject ${idOf("--one")} It is for us`);
  await scene.night();
  expect(documented()).toEqual(["--two"]);

  await scene.hosted.close(1);
  expect(await stepsOfNight()).toEqual([]);
  await scene.commit("main", { "src/other.js": command("--one", "--three").replace(/.*\n/, "") });
  expect(await stepsOfNight()).toEqual(["spot", "write", "look"]);
  expect(documented()).toEqual(["--three"]);
  expect(await scene.states()).toEqual(["closed", "open"]);
});

async function localWith(script: Script, files = {}) {
  const repo = await createRepo({ ...PROJECT, ...files });
  const model = await startModel(script);
  await repo.run({ model });
  return { repo, model };
}

test("commits that a run had no room for are not passed over, and an idle run writes nothing", async () => {
  const { repo, model } = await localWith(writer(), target({ maxUnits: 2 }));
  const flags = ["--one", "--two", "--three", "--four"];
  for (const index of flags.keys()) repo.commit({ "src/cli.js": command(...flags.slice(0, index + 1)) });
  for (let night = 0; night < 3; night++) await repo.run({ model });
  for (const flag of flags) expect(repo.read("docs/flags.md").split(flag)).toHaveLength(2);
  expect(model.requests).toHaveLength(12);

  repo.commit();
  await repo.run({ model });
  expect(repo.git("status", "--short")).toBe("");
});

test("what a second look objects to is not added, and its finding closes once a person has written it", async () => {
  const { repo, model } = await localWith(writer({ look: () => submit({ objections: ["It is false."] }) }));
  repo.commit({ "src/cli.js": command("--new") });
  expect(await repo.run({ model })).toMatchObject({ files: [], findings: { open: 1 } });
  expect(repo.openFindings("docs-update")[0].notFixed).toContain("It is false.");
  expect(await repo.run({ model })).toMatchObject({ usage: { requests: 0 }, findings: { open: 1 } });

  repo.commit({ "docs/flags.md": `${PAGE}\nSee \`--new\`.\n` });
  expect(await repo.run({ model })).toMatchObject({ usage: { requests: 1 }, findings: { open: 0 } });
});

test("a name that leaves the code while its lines wait for review is pointed out, until they are rejected", async () => {
  const { repo, model } = await localWith(writer());
  repo.commit({ "src/cli.js": command("--new") });
  await repo.run({ model });
  const [{ id }] = repo.openFindings("docs-update");
  repo.write({ "src/cli.js": command() });
  repo.git("commit", "-q", "-m", "Take it out again", "src");
  await repo.run({ model });
  expect(repo.openFindings("docs-update").map(({ ruleId }) => ruleId)).toEqual(["GONE_AGAIN", "UNDOCUMENTED"]);

  expect(await repo.cli(["reject", id, "--reason", "Gone"])).toMatchObject({ code: 0 });
  await repo.run({ model });
  expect(repo.openFindings("docs-update")).toEqual([]);
  expect(repo.read("docs/flags.md")).toBe(PAGE);
});

test("a failed fetch keeps the bookmark, and a rewritten history moves it", async () => {
  const { repo: origin, model } = await localWith(writer());
  origin.commit({ "src/cli.js": command("--new") });
  const clone = new Repo(scratchFolder());
  clone.git("clone", "-q", "--depth=1", `file://${origin.path}`, ".");
  clone.git("remote", "set-url", "origin", join(origin.path, "gone"));
  expect(await clone.run({ model })).toMatchObject({ code: 1, problems: [expect.stringContaining("be fetched")] });
  expect(clone.git("status", "--short")).toBe("");

  origin.git("checkout", "-q", "--orphan", "anew");
  origin.commit();
  const { notes } = await origin.run({ model });
  expect(notes.join()).toContain("rewritten");
  expect(Object.values(origin.baseline("docs-update"))).toEqual([
    expect.stringContaining(origin.git("rev-parse", "HEAD")),
  ]);
  expect(model.requests).toEqual([]);
});

test("a commit that replaces the last one seen is not missed, and an idle run in a shallow clone fetches nothing", async () => {
  const { repo, model } = await localWith(writer());
  repo.commit({ "src/helper.js": "helper();\n" });
  await repo.run({ model });
  repo.write({ "src/cli.js": command("--new") });
  repo.git("commit", "-q", "--amend", "-m", "Add a flag", "src");
  expect(await repo.run({ model })).toMatchObject({ files: ["docs/flags.md"], notes: [] });

  const clone = new Repo(scratchFolder());
  clone.git("clone", "-q", "--depth=1", `file://${repo.path}`, ".");
  clone.git("remote", "set-url", "origin", join(repo.path, "gone"));
  for (const folder of [".ai-tasks", "docs"])
    cpSync(join(repo.path, folder), join(clone.path, folder), { recursive: true });
  expect(await clone.run({ model })).toMatchObject({ code: 0, problems: [], usage: { requests: 0 } });
});

test("the writer hears of the limits while it can mend its lines, which need not repeat their heading", async () => {
  const files = { ...target({ maxFixFiles: 1 }), "docs/flags.md": PAGE.replace("Flags", "`level`"), "README.md": PAGE };
  const text = "It can also be a number.";
  const write = turns(
    submit({ additions: [below(text), below("Set `level`.", "README.md")] }),
    submit({ additions: [below(text)] }),
  );
  const { repo, model } = await localWith(writer({ write }), files);
  repo.commit({ "src/cli.js": command("level") });
  expect(await repo.run({ model })).toMatchObject({ files: ["docs/flags.md"] });
  expect(model.requests.map(stepOf)).toEqual(["spot", "write", "write", "look"]);
  expect(model.requests[2].prompt).toContain("at most 1 pages");
  expect(model.requests[2].results[0]).toContain("2 lines in 2 pages");
  expect(repo.openFindings("docs-update")[0].fix.proof.says).toContain("`level` at src/cli.js:2");
});

/** Docs in one repository, and a function that clones the code's into it, as a workflow does each night. */
async function twoRepositories(task: string, entry: object = {}) {
  const code = await createRepo({ "src/cli.js": command(), "README.md": PAGE });
  const settings = target({ options: { code: "checkouts/app" }, ...entry }, task);
  const docs = await createRepo({ ...settings, "docs/flags.md": PAGE });
  const checkOut = () => {
    if (docs.exists("checkouts")) docs.write({ checkouts: null });
    docs.git("clone", "-q", "--depth=1", `file://${code.path}`, "checkouts/app");
  };
  checkOut();
  return { code, docs, checkOut };
}

test("docs-update follows the commits of a second checkout, and writes nothing there", async () => {
  const { code, docs, checkOut } = await twoRepositories("docs-update", { verify: "test -f docs/flags.md" });
  const write = turns(
    submit({ additions: [below("`--new`", "checkouts/app/README.md")] }),
    submit({ additions: [below("- `--new` is a flag.")] }),
  );
  const model = await startModel(writer({ write }));
  await docs.run({ model });
  code.commit({ "src/cli.js": command("--new") });
  code.commit({ "README.md": "Pass `--new`.\n" });
  checkOut();

  const result = await docs.run({ model, args: ["--sandbox", "none"] });
  expect(result).toMatchObject({ problems: [], files: ["docs/flags.md"] });
  expect(docs.openFindings("docs-update")[0].fix.proof.says).toContain("checkouts/app/src/cli.js:2");
  expect(docs.git("-C", "checkouts/app", "status", "--short")).toBe("");
});

test("docs-drift reads a second checkout, and judges a page again when what it read there changes", async () => {
  const { code, docs, checkOut } = await twoRepositories("docs-drift");
  const model = await startModel(({ turn, results }) => {
    if (turn === 0) return call("grep", { pattern: "option", path: "checkouts/app/src" });
    const stale = { ruleId: "STALE_NAME", quote: "--all", replacement: "--every", detail: "Renamed." };
    return submit({ findings: results[0].includes("--every") ? [stale] : [] });
  });
  expect(await docs.run({ model })).toMatchObject({ problems: [], units: { inScope: 1, judged: 1 } });
  code.commit({ "README.md": "Other words.\n" });
  checkOut();
  expect(await docs.run({ model })).toMatchObject({ usage: { requests: 0 } });

  code.commit({ "src/cli.js": 'option("--every");\n' });
  checkOut();
  expect(await docs.run({ model })).toMatchObject({ problems: [], files: ["docs/flags.md"] });
  expect(docs.read("docs/flags.md")).toContain("`--every`");
});

test("of the task's ten cases, a model that writes the right lines passes all, and one that sees nothing half", async () => {
  const folder = join(import.meta.dirname, "../../../cases/docs-update");
  const withFix = readdirSync(folder).filter((name) => readdirSync(join(folder, name)).includes("fix.yml"));
  const fixes = withFix.map((name) => parse(readFileSync(join(folder, name, "fix.yml"), "utf8")));
  const tested = async (script: Script) => {
    const model = await startModel((request) =>
      request.prompt.includes("\nQuestion: ") ? submit({ score: 1 }) : script(request),
    );
    const { stdout } = await (await createRepo()).cli(["test", "--task", "docs-update", "--json"], { model });
    const { cases } = JSON.parse(stdout).tasks[0];
    expect(cases).toHaveLength(10);
    return cases.filter(({ status }) => status !== "succeeded").map(({ name }) => name);
  };
  const knowing = writer({
    spot: () => submit({ features: fixes.map(({ name }) => ({ name, what: "new" })) }),
    write: ({ prompt }) => submit({ additions: fixes.filter(({ name }) => prompt.includes(`- ${name}: new`)) }),
  });

  expect(await tested(knowing)).toEqual([]);
  expect(await tested(() => submit({ features: [] }))).toEqual(withFix);
  expect(withFix).toHaveLength(5);
});
