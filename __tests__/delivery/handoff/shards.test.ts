import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Step } from "../../../src/state/step.js";
import { revision } from "../../../src/state/step.js";
import { startFakeGitHub } from "../../support/fake-github.js";
import type { HostedRepository } from "../../support/forge.js";
import { BRANCH, night, personClone, remoteGit, runnerClone } from "../../support/hosted.js";
import { startModel } from "../../support/model.js";
import { parseRun, Repo, scratchFolder } from "../../support/repo.js";
import { judgedUnits, proofreader, spellingTask } from "../../support/spelling.js";

let forge: Awaited<ReturnType<typeof startFakeGitHub>>;
beforeAll(async () => {
  forge = await startFakeGitHub();
});
afterAll(() => forge.stop());

const PAGES = Object.fromEntries(
  Array.from({ length: 9 }, (_, at) => [`docs/${at}.md`, at % 3 ? `Read teh page ${at}.\n` : "Fine.\n"]),
);

async function workOut(hosted: HostedRepository, model: { url: string }, shards: string[]) {
  const [outcomes, clone] = [new Repo(scratchFolder()), await runnerClone(hosted)];
  for (const shard of shards) {
    const result = await clone.run({ model, args: ["--shard", shard, "--outcome", `${outcomes.path}/${shard[0]}`] });
    expect(result.problems).toEqual([]);
  }
  return outcomes;
}

async function publish(hosted: HostedRepository, outcomes: Repo) {
  return parseRun(await (await runnerClone(hosted)).cli(["publish", "--json", "--outcome", outcomes.path]));
}

async function reviewersView(hosted: HostedRepository) {
  const branch = await personClone(hosted, BRANCH);
  const [{ title, body }] = await hosted.pullRequests();
  return {
    title,
    body: body.replaceAll(hosted.env.GITHUB_REPOSITORY, "").replace(/<!--.*-->/, ""),
    commits: branch.git("log", "--format=%B", "origin/main..").split("\n").sort(),
    files: branch.git("rev-parse", "HEAD:docs"),
    baseline: branch.baseline(),
    report: branch.read(".ai-tasks/spelling/report.md"),
  };
}

test("three shards push nothing, judge each unit once, and give the same pull request as one run", async () => {
  const [whole, sharded] = [
    await forge.createRepository({ ...spellingTask(), ...PAGES }),
    await forge.createRepository({ ...spellingTask(), ...PAGES }),
  ];
  const [one, three] = [await startModel(proofreader()), await startModel(proofreader())];
  await night(whole, { model: one });
  const person = await personClone(sharded);
  const refs = await remoteGit(person, "ls-remote");

  const outcomes = await workOut(sharded, three, ["1/3", "2/3", "3/3"]);
  expect(await remoteGit(person, "ls-remote")).toBe(refs);
  expect(await publish(sharded, outcomes)).toMatchObject({
    code: 0,
    notes: [],
    fixes: { kept: 6 },
    findings: { new: 6 },
    units: { judged: 9 },
  });

  expect(judgedUnits(three.requests).sort()).toEqual(judgedUnits(one.requests).sort());
  const caveat = " Fixes from different shards were not verified together.";
  const seen = await reviewersView(sharded);
  expect(seen.body).toContain(caveat);
  expect({ ...seen, body: seen.body.replace(caveat, "") }).toEqual(await reviewersView(whole));

  // A job that is run again delivers nothing twice.
  const published = await remoteGit(person, "ls-remote", "origin", BRANCH);
  expect(await publish(sharded, outcomes)).toMatchObject({ code: 0, fixes: { kept: 0 } });
  expect(await remoteGit(person, "ls-remote", "origin", BRANCH)).toBe(published);
});

test("a missing shard loses only its own units", async () => {
  const hosted = await forge.createRepository({ ...spellingTask(), ...PAGES });
  const [first, next] = [await startModel(proofreader()), await startModel(proofreader())];

  const result = await publish(hosted, await workOut(hosted, first, ["1/3", "3/3"]));
  await night(hosted, { model: next });

  expect(result).toMatchObject({ code: 0, notes: [expect.stringMatching(/Shard 2\/3 left no outcome/)] });
  const judged = [first, next].flatMap(({ requests }) => [...new Set(judgedUnits(requests))]);
  expect(judged.sort()).toEqual(Object.keys(PAGES));
  expect(next.requests).not.toEqual([]);
});

test("publish carries out a command that the shards had already worked from", async () => {
  const hosted = await forge.createRepository({ ...spellingTask(), "docs/a.md": "Read teh guide.\n" });
  const model = await startModel(proofreader());
  await night(hosted, { model });
  await hosted.addUser("ada", "write");
  await hosted.comment(1, "ada", "/reject all It is a name.");
  await hosted.push("main", { "docs/a.md": "Read teh guide.\n\n\nA wierd end.\n" });

  const result = await publish(hosted, await workOut(hosted, model, ["1/1"]));

  expect(result).toMatchObject({ problems: [], fixes: { kept: 1 } });
  expect((await personClone(hosted, BRANCH)).read("docs/a.md")).toBe("Read teh guide.\n\n\nA weird end.\n");
  expect((await hosted.comments(1)).filter(({ body }) => body.includes("Rejected"))).toHaveLength(1);
});

describe("a tampered outcome", () => {
  const DECISION = { file: "kept.yml", unit: "docs/b.md", rule: "TYPO", quote: "teh", reason: "A name." };
  const change = (path: string) => (step: Step) => {
    step.changes.push({ path, content: "x\n" });
    step.needs[path] = null;
  };
  const TAMPERINGS: [string, (step: Step) => unknown, RegExp][] = [
    ["leaves writes", change("docs/other.md"), /outside writes/],
    ["adds a workflow", change(".github/workflows/x.yml"), /protected/],
    ["writes the state", change(".ai-tasks/spelling/decisions/x.yml"), /protected/],
    ["climbs out", change("docs/../x"), /no plain path/],
    [
      "names another file as its unit",
      (step) =>
        Object.assign(step, {
          changes: [{ path: "x.sh", content: "" }],
          needs: { "x.sh": null },
          commit: { ...step.commit, unit: "x.sh" },
        }),
      /outside writes/,
    ],
    ["would overwrite whatever is there", (step) => Object.assign(step, { needs: {} }), /without saying which text/],
    [
      "poses as a reviewer",
      (step) => Object.assign(step, { comment: { id: "comment-1", reply: "Hello" } }),
      /reviewer's command/,
    ],
    [
      "files another unit's finding as waiting",
      ({ units: [{ now }] }) =>
        Object.assign(now, { waiting: { findings: [{ ...now.findings[0], unit: "docs/b.md" }] } }),
      /another unit's state/,
    ],
    [
      "adds a decision",
      (step) => Object.assign(step.units[0].now, { decisions: [{ ...DECISION, unit: "docs/a.md", file: "../x.yml" }] }),
      /decision/,
    ],
    [
      "removes a decision",
      (step) => step.units.push({ key: "docs/b.md", was: revision({ decisions: [DECISION] }), now: null }),
      /decision/,
    ],
    [
      "plants a patch for a later rejection to apply",
      (step) =>
        Object.assign(step.units[0].now.fixes[0].patches[0], { path: ".github/workflows/x.yml", kind: "removed" }),
      /patch/,
    ],
  ];

  test("is refused whole, in each way, and a sound one beside it is delivered", async () => {
    const hosted = await forge.createRepository({
      ...spellingTask({ maxUnits: 1 }),
      "docs/a.md": "Read teh guide.\n",
      "docs/b.md": "Ask teh.\n",
      ".ai-tasks/spelling/decisions/kept.yml": "unit: docs/b.md\nrule: TYPO\nquote: teh\nreason: A name.\n",
    });
    const outcomes = await workOut(hosted, await startModel(proofreader()), ["1/1"]);
    const [name] = readdirSync(`${outcomes.path}/1`);
    const sound = outcomes.read(`1/${name}`);
    for (const [at, [, tamper]] of TAMPERINGS.entries()) {
      const step = JSON.parse(sound);
      tamper(step);
      outcomes.write({ [`0-${String(at).padStart(2, "0")}/${name}`]: `${JSON.stringify(step)}\n` });
    }
    outcomes.write({ [`0-z/${name}`]: "not a step\n" });

    const result = await publish(hosted, outcomes);

    expect(result.code).toBe(1);
    expect(result.problems).toEqual([
      ...TAMPERINGS.map(([, , reason]) => expect.stringMatching(reason)),
      expect.stringMatching(/not JSON/),
    ]);
    const changed = (await personClone(hosted, BRANCH)).git("diff", "--name-only", "origin/main").split("\n");
    expect(changed.filter((path) => !/^\.ai-tasks\/spelling\/\w+\.(json|md)$/.test(path))).toEqual(["docs/a.md"]);
  });
});

test("publish with no outcome says so", async () => {
  const hosted = await forge.createRepository(spellingTask());
  expect((await publish(hosted, new Repo(scratchFolder()))).problems).toEqual([
    expect.stringMatching(/no outcome below/),
  ]);
});
