// broken-links on 10 MB of real Markdown, beside remark-validate-links and lychee.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Whole packages, so that their links have files to lead to. */
const CORPUS = [
  "@pnp/cli-microsoft365@6.3.0",
  "aws-cdk-lib@2.150.0",
  "bun-types@1.2.20",
  "fastify@5.6.1",
  "next@16.2.0",
  "sails@1.5.14",
  "stylelint@13.13.1",
];
const REMARK = ["remark-cli@12.0.1", "remark-validate-links@13.1.0"];
const LYCHEE = fileURLToPath(new URL("../.tools/bin/lychee", import.meta.url));
/** Many other pages link to its headings, so they are due as well. */
const CHANGED_PAGE = "fastify@5.6.1/docs/Reference/Server.md";
const PARSE_ONLY = fileURLToPath(new URL("parse-only.mjs", import.meta.url));
const ROUNDS = 5;

const GIT_ENV = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
const env = { PATH: process.env.PATH, HOME: process.env.HOME, ...GIT_ENV };

export async function run({ product, folder }) {
  if (!existsSync(LYCHEE)) throw new Error("lychee is missing. Run `npm run tools` first.");
  const corpus = prepared(resolve(folder, "links-corpus"), CORPUS, fetchCorpus);
  const remark = prepared(resolve(folder, "links-remark"), REMARK, installRemark);
  restore(corpus);
  const pages = git(corpus, "ls-files", "-z", "*.md").split("\0").filter(Boolean);
  const megabytes = pages.reduce((sum, page) => sum + statSync(join(corpus, page)).size, 0) / 1e6;

  const remarkTime = timeRemark(corpus, remark, pages);
  const rounds = Array.from({ length: ROUNDS }, () => timeRound(corpus, resolve(product), pages));
  const [lychee, parsing, first, idle, again] = ["lychee", "parsing", "first", "idle", "again"].map((name) =>
    median(rounds.map((round) => round[name])),
  );
  restore(corpus);

  const work = `broken-links, first run, ${megabytes.toFixed(1)} MB in ${pages.length} pages`;
  const row = (work, against, ours, theirs, target, holds) => ({
    work,
    against,
    ours,
    theirs,
    unit: "s",
    target,
    holds,
  });
  return [
    row(work, "remark-validate-links", first, remarkTime, "at least 5× faster", first * 5 <= remarkTime),
    row(work, "lychee", first, lychee, "≤ 5", first <= lychee * 5),
    row("only parsing those pages", "lychee", parsing, lychee, ""),
    row("broken-links, idle", "lychee on every page", idle, lychee, ""),
    row("broken-links after one page changed", "lychee on every page", again, lychee, "faster", again < lychee),
  ];
}

/** They take turns, so that a busy moment of the machine does not fall on one alone. */
function timeRound(corpus, product, pages) {
  const lychee = timeLychee(corpus, pages);
  const parsing = timeParsing(corpus, pages);
  // A few of the pages are tests' data, which is no unit.
  const first = timeProduct(corpus, product, ({ judged, inScope }) => judged === inScope && judged > pages.length - 10);
  // A repair changes a page that others link to. Those are judged by the next run, which is not the one to time.
  timeProduct(corpus, product, () => true);
  const idle = timeProduct(corpus, product, ({ changed }) => changed === 0);
  appendFileSync(join(corpus, CHANGED_PAGE), "\n## One more heading\n\nSee [the reply](./Reply.md#introduction).\n");
  const again = timeProduct(corpus, product, ({ judged }) => judged >= 1 && judged < pages.length / 10);
  restore(corpus);
  return { lychee, parsing, first, idle, again };
}

function timeProduct(corpus, product, isExpected) {
  const { seconds, status, stdout, stderr } = timed(corpus, process.execPath, [product, "run", "--json"]);
  if (status !== 0 || !isExpected(JSON.parse(stdout).tasks[0].units)) {
    throw new Error(`The run did not do the work to be timed:\n${stdout}${stderr.slice(-2000)}`);
  }
  return seconds;
}

function timeLychee(corpus, pages) {
  const args = ["--offline", "--include-fragments", "--root-dir", corpus, "--no-progress", "--format", "json"];
  const { seconds, stdout, stderr } = timed(corpus, LYCHEE, [...args, "--files-from", "-"], pages.join("\n"));
  if (!stdout.startsWith("{") || JSON.parse(stdout).successful === 0) throw new Error(`lychee failed:\n${stderr}`);
  return seconds;
}

function timeParsing(corpus, pages) {
  const { seconds, status, stderr } = timed(corpus, process.execPath, [PARSE_ONLY], pages.join("\n"));
  if (status !== 0) throw new Error(`Parsing failed:\n${stderr}`);
  return seconds;
}

/** Once only: it takes far longer than the noise. */
function timeRemark(corpus, remark, pages) {
  const [cli, plugin] = ["remark-cli/cli.js", "remark-validate-links/index.js"].map((path) =>
    join(remark, "node_modules", path),
  );
  const args = [cli, "--no-config", "--no-stdout", "--no-color", "--use", `${plugin}=repository:false`, ...pages];
  const { seconds, status, stderr } = timed(corpus, process.execPath, args);
  if (status !== 0 || !stderr.includes("missing-heading")) throw new Error(`remark failed:\n${stderr.slice(-2000)}`);
  return seconds;
}

function timed(cwd, program, args, input) {
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, env, input, encoding: "utf8", maxBuffer: 1 << 28 });
  if (result.error) throw result.error;
  return { ...result, seconds: (performance.now() - start) / 1000 };
}

function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Fills a directory, unless an earlier run finished doing so with the same packages. */
function prepared(directory, packages, fill) {
  const mark = `${directory}.${packages.join("+").replaceAll("/", "-")}`;
  if (existsSync(mark) && existsSync(directory)) return directory;
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory, { recursive: true });
  fill(directory);
  writeFileSync(mark, "");
  return directory;
}

function fetchCorpus(directory) {
  for (const name of CORPUS) {
    const archive = npm(directory, "pack", name).trim();
    const into = name.split("/").at(-1);
    mkdirSync(join(directory, into));
    const args = ["xzf", archive, "-C", into, "--strip-components=1", "--exclude=node_modules"];
    execFileSync("tar", args, { cwd: directory });
    rmSync(join(directory, archive));
  }
  git(directory, "init", "-q", "-b", "main");
  git(directory, "add", "--all", "--force");
  const person = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"];
  git(directory, ...person, "-c", "gc.auto=0", "commit", "-qm", "Start");
  // A clone holds its objects in a pack.
  git(directory, "-c", "pack.window=0", "repack", "-adq");
}

function installRemark(directory) {
  writeFileSync(join(directory, "package.json"), "{}\n");
  npm(directory, "install", "--ignore-scripts", ...REMARK);
}

function restore(corpus) {
  git(corpus, "checkout", "-q", "--", ".");
  for (const state of [".ai-tasks", ".git/ai-tasks"]) rmSync(join(corpus, state), { recursive: true, force: true });
}

function git(cwd, ...args) {
  return execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

function npm(cwd, ...args) {
  return execFileSync("npm", [...args, "--loglevel=error"], { cwd, encoding: "utf8" });
}
