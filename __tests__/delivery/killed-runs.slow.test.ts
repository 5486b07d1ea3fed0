import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { filesBelow, useForge } from "../support/checkouts.js";
import { BRANCH, personClone, runnerClone } from "../support/hosted.js";
import { startModel } from "../support/model.js";
import { createRepo, parseRun, Repo, scratchFolder } from "../support/repo.js";
import { about, proofreader, spellingTask } from "../support/spelling.js";

// AI_TASKS_KILL_SEEDS=200 tries more seeds, and AI_TASKS_KILL_REPORT names a file that gets a line for each.
const SEEDS = Number(process.env.AI_TASKS_KILL_SEEDS ?? 6);
const STATE = ".ai-tasks/spelling";
const FILES = {
  ...spellingTask(),
  "docs/a.md": "Read teh guide.\n",
  "docs/b.md": "Fine.\n",
  "docs/c.md": "We recieve it.\r\nIt occured.\r\n",
  "docs/d.md": "A wierd name.\n",
  "docs/e.md": "Binary\0\n",
  "docs/f.md": "Keep them seperate.",
  [`${STATE}/decisions/name.yml`]: "unit: docs/d.md\nrule: TYPO\nreason: It is the name.\n",
};
const forge = useForge();

type Setting = { published: boolean; concurrency: number };

/** A repository, and a way to run on it, look at its journal, and see what a reviewer would get. */
async function arrange({ published, concurrency }: Setting) {
  const hosted = published ? await forge.create(FILES) : undefined;
  const local = hosted ? undefined : await createRepo(FILES);
  const args = ["run", "--json", `--concurrency=${concurrency}`, ...(hosted ? ["--publish"] : [])];
  return {
    async run(killAt?: number) {
      const [model, log] = [await startModel(proofreader()), join(scratchFolder(), "moments")];
      const preload = pathToFileURL(resolve("__tests__/support/kill-at.mjs"));
      const env = { NODE_OPTIONS: `--import=${preload}`, KILL_LOG: log, KILL_AT: String(killAt) };
      const ended = await (local ?? (await runnerClone(hosted))).cli(args, { model, env });
      const paidFor = [...new Set(model.requests.map((request) => about(request).unit))];
      return { ended, paidFor, moments: readFileSync(log, "utf8").trimEnd().split("\n") };
    },
    journalled: () => (hosted ? journalledOn(new Repo(hosted.folder)) : journalledIn(local)),
    async result() {
      const pulls = (await hosted?.pullRequests())?.map(({ state, title }) => [state, title]);
      const leftInGit = local && readdirSync(join(local.path, ".git")).filter((name) => name.startsWith("ai-tasks"));
      const repo = local ?? (await personClone(hosted, BRANCH));
      const commits = repo.git("log", "--format=%s").split("\n").sort();
      return { pulls, comments: await hosted?.comments(1), leftInGit, commits, ...timeless(repo, concurrency) };
    },
  };
}

function keysIn(journal: string, baseline: string): string[] {
  const steps = journal
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const judged = steps.flatMap(({ units }) => units.flatMap(({ key, now }) => (now?.baseline ? key : [])));
  return [...judged, ...Object.keys(JSON.parse(baseline || "{}"))];
}

function journalledIn(repo: Repo) {
  const folder = readdirSync(join(repo.path, ".git")).find((name) => name.startsWith("ai-tasks"));
  const read = (path: string) => (repo.exists(path) ? repo.read(path) : "");
  return keysIn(read(`.git/${folder}/journal.jsonl`), read(`${STATE}/baseline.json`));
}

function journalledOn(origin: Repo) {
  const read = (refs: string, path: string) => {
    const commit = origin.git("for-each-ref", "--format=%(objectname)", refs);
    return commit && `${origin.git("show", `${commit}:${path}`)}\n`.trimStart();
  };
  return keysIn(read("refs/ai-tasks*/**", "journal.jsonl"), read(`refs/heads/${BRANCH}`, `${STATE}/baseline.json`));
}

/** Leaves out what two unbroken runs differ in: times, the base's commit, and which of several lanes finished first. */
function timeless(repo: Repo, concurrency: number) {
  const read = (name: string) => repo.read(`${STATE}/${name}`).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "time");
  const byChance = concurrency > 1 ? ["base", "order", "cursor"] : ["base"];
  const ledger = JSON.parse(read("ledger.json"), (key, value) => (byChance.includes(key) ? undefined : value));
  const judged = ledger.judged.flatMap(({ task, units }) => units.map((unit) => `${task} ${unit}`)).sort();
  const files = filesBelow(repo.path, /^\.git$|\/(ledger|open)\.json$/);
  return { files, open: read("open.json"), ledger: { ...ledger, judged } };
}

const unbroken = new Map<string, Promise<{ moments: string[]; result: unknown }>>();
function unbrokenRun(setting: Setting) {
  const runOnce = async () => {
    const site = await arrange(setting);
    const { ended, moments } = await site.run();
    expect(parseRun(ended)).toMatchObject({ problems: [], fixes: { kept: 3 }, findings: { rejected: 1 } });
    if (!setting.published) expect(moments).toContain("half of appendFileSync journal.jsonl");
    return { moments, result: await site.result() };
  };
  const key = JSON.stringify(setting);
  if (!unbroken.has(key)) unbroken.set(key, runOnce());
  return unbroken.get(key);
}

/** Two seeds in three fall after the model's last answer, while the work is delivered. */
function momentFor(seed: number, moments: string[]) {
  const delivery = moments.findLastIndex((label) => label.includes("/chat/completions")) + 1;
  const [from, to] = seed % 3 === 0 ? [0, delivery] : [delivery, moments.length];
  const random = createHash("sha256").update(`${seed}`).digest().readUInt32BE() / 2 ** 32;
  return from + Math.floor(random * (to - from));
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  "a run killed at the moment of seed %i ends, after one more, as an unbroken one does",
  async (seed) => {
    const setting = { published: seed % 2 === 1, concurrency: Math.floor(seed / 6) % 2 === 0 ? 3 : 1 };
    const expected = await unbrokenRun(setting);
    let site = await arrange(setting);
    let killed = await site.run(momentFor(seed, expected.moments));
    // With several lanes a run may have a few moments fewer than the unbroken one had.
    while (killed.ended.code === 0) {
      site = await arrange(setting);
      killed = await site.run(killed.moments.length - 2);
    }
    const moment = `${JSON.stringify(setting)} ${killed.moments.at(-1)}`;
    expect(killed.ended.code, killed.ended.stderr).toBeNull();
    const journalled = site.journalled();

    const resumed = await site.run();

    expect(parseRun(resumed.ended), moment).toMatchObject({ code: 0, problems: [] });
    expect(await site.result(), moment).toEqual(expected.result);
    expect(
      resumed.paidFor.filter((unit) => journalled.includes(unit)),
      moment,
    ).toEqual([]);
    const paidTwice = resumed.paidFor.filter((unit) => killed.paidFor.includes(unit));
    if (!setting.published) expect(paidTwice.length, moment).toBeLessThanOrEqual(setting.concurrency);
    if (process.env.AI_TASKS_KILL_REPORT) appendFileSync(process.env.AI_TASKS_KILL_REPORT, `${seed} ${moment}\n`);
  },
);
