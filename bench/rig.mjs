// What the benchmarks share: the tests' scripted model and fake forge, large repositories, and a stopwatch.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

export const FOLDER = resolve("lib/bench");
mkdirSync(FOLDER, { recursive: true });

const parts = ["repo", "model", "spelling", "fake-github"].map(
  (name) => `export * from "./__tests__/support/${name}.ts";`,
);
await build({
  stdin: { contents: `${parts.join("")} export { cleanUp } from "vitest";`, resolveDir: "." },
  alias: { vitest: "./bench/outside-tests.mjs" },
  outfile: join(FOLDER, "support.mjs"),
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
  logLevel: "error",
});
export const support = await import(pathToFileURL(join(FOLDER, "support.mjs")).href);

const PEAK = join(FOLDER, "peak.cjs");
writeFileSync(
  PEAK,
  'process.on("exit", () => require("fs").writeFileSync(__filename + ".kb", String(process.resourceUsage().maxRSS)));',
);

/** Runs Node once, and gives its wall time, its peak memory and what it printed. */
export async function timeNode(args, { cwd, env } = {}) {
  const began = performance.now();
  const child = spawn(process.execPath, ["--require", PEAK, ...args], { cwd, env: { ...support.CLEAN_ENV, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const [code] = await once(child, "close");
  const seconds = (performance.now() - began) / 1000;
  if (code !== 0) throw new Error(`node ${args.join(" ")} failed:\n${output.stdout}${output.stderr}`);
  return { seconds, megabytes: Number(readFileSync(`${PEAK}.kb`, "utf8")) / 1024, stdout: output.stdout };
}

/** One run of the product. It throws unless the task's result holds all of `expected`, so that no figure is of the wrong work. */
export async function timeRun(product, repo, { model, args = [] }, expected) {
  const env = { ...repo.env, AI_TASKS_BASE_URL: model.url, AI_TASKS_MODEL: "scripted" };
  const timed = await timeNode([product, "--json", ...args], { cwd: repo.path, env });
  const [{ units, fixes, usage }] = JSON.parse(timed.stdout).tasks;
  const got = { ...units, ...fixes, ...usage };
  const wrong = Object.keys(expected).find((name) => got[name] !== expected[name]);
  if (wrong) throw new Error(`Expected ${JSON.stringify(expected)}, but the run gave ${JSON.stringify(got)}.`);
  return { ...timed, requests: usage.requests };
}

/** The medians of several measurements. They take turns, so that a change in the machine's load meets them all. */
export async function medians(times, measurements) {
  const samples = measurements.map(() => []);
  for (let round = 0; round < times; round++) {
    for (const [at, measure] of measurements.entries()) samples[at].push(await measure());
  }
  const median = (all, name) => all.map((each) => each[name]).sort((a, b) => a - b)[times >> 1];
  return samples.map((all) => ({ ...all[0], seconds: median(all, "seconds"), megabytes: median(all, "megabytes") }));
}

export const pagePath = (at) => `pages/${Math.floor(at / 100)}/page-${at}.md`;

/** A repository of small pages, 100 to a folder. It is kept between runs, and comes back at its first commit. */
export function repositoryOf(count) {
  const repo = new support.Repo(join(FOLDER, `pages-${count}`));
  if (existsSync(join(repo.path, ".git/refs/tags/start"))) {
    repo.git("reset", "-q", "--hard", "start");
    repo.git("clean", "-qfd");
    return repo;
  }
  rmSync(repo.path, { recursive: true, force: true });
  mkdirSync(repo.path);
  repo.git("init", "-q", "-b", "main");
  repo.git("config", "gc.auto", "0");
  repo.commit(
    Object.fromEntries(Array.from({ length: count }, (_, at) => [pagePath(at), `# Page ${at}\n\nAll is well.\n`])),
  );
  repo.git("repack", "-adq");
  // A clone's index is younger than its files. Otherwise git reads them all again at every status.
  repo.git("update-index", "--really-refresh");
  repo.git("tag", "start");
  return repo;
}

/** Gives the pages a task, and the state of a run that has judged them all. */
export async function judged(product, repo, count) {
  const rows = repo.git("ls-files", "-s", "pages").split("\n");
  const baseline = Object.fromEntries(rows.map((row) => [row.split("\t")[1], row.slice(7, 19)]));
  repo.write({
    ...support.spellingTask({ include: ["pages/**/*.md"] }),
    ".ai-tasks/spelling/baseline.json": JSON.stringify(baseline),
  });
  // State with no ledger is valid, and this run adds one.
  await timeRun(product, repo, { model: { url: "" } }, { inScope: count, requests: 0 });
  repo.commit();
  return repo;
}

export const timeFloor = (repo) => timeNode([resolve("bench/floor.mjs")], { cwd: repo.path });
