// npm run bench:replay -- <clone>: replays a repository's history night by night through two bundles, and prints a
// Markdown table of what each spent. It fails if ours left changed prose unjudged, or missed a planted contradiction.
import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { bundleAt } from "./replay/bundle.mjs";
import { planReplay, replayNights } from "./replay/nights.mjs";
import { firstNightWithFixes, oneNewTypo, simpleFix } from "./replay/single-fixes.mjs";
import { support } from "./rig.mjs";

const TARGETS = { proofread: { most: 1 / 3, words: "≤ 1/3" }, "docs-drift": { most: 1 / 5, words: "≤ 1/5" } };

const command = new Command("npm run bench:replay --")
  .argument("<clone>", "a clone with its history, which is only read")
  .addOption(new Option("--task <id>", "only this task").choices(Object.keys(TARGETS)))
  .option("--nights <n>", "how many nights follow the first, ending at the clone's HEAD", count, 30)
  .option("--pages <n>", "only this many pages: those that change most often", count)
  .option("--ours <bundle>", "a dist folder, or a commit of this repository", "dist")
  .option("--against <bundle>", "the same", "719cd4b")
  .parse();
const options = command.opts();
const clone = new support.Repo(resolve(command.args[0]));

try {
  const bundles = [bundleAt(options.ours), bundleAt(options.against)];
  console.log(`${options.ours} against ${options.against}, up to ${clone.git("rev-parse", "--short", "HEAD")}\n`);
  console.log("| Work | Ours | That | Ratio | Target |\n| --- | --- | --- | --- | --- |");
  for (const task of options.task ? [options.task] : Object.keys(TARGETS)) {
    const plan = await planReplay(clone, task, bundles[1], options);
    printReplay(plan, await onBoth(bundles, (bundle) => replayNights(bundle, plan)));
    if (task === "proofread") await printSingleFixes(bundles, plan);
  }
} finally {
  await support.cleanUp();
}

function count(text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number above 0.");
}

/** Waits for both even if one fails, so that no folder is removed under a run. */
async function onBoth(bundles, measure) {
  const running = bundles.map(measure);
  await Promise.allSettled(running);
  return Promise.all(running);
}

function printReplay({ task, nights, pages }, sides) {
  const of = (name) => sides.map((side) => side[name]);
  const [ours, theirs] = of("laterTokens");
  const { most, words } = TARGETS[task];
  printRow(`${task}, the first night, ${pages.length} pages: tokens`, of("firstTokens"));
  printRow(`${task}, the next ${nights.length} nights: tokens`, [ours, theirs], words, ours <= theirs * most);
  printRow(`${task}, the next ${nights.length} nights: requests`, of("laterRequests"));

  const what =
    task === "proofread" ? "changed sentences that were judged" : "planted contradictions that made a page due";
  const cells = sides.map(({ checked, missed }) => `${checked - missed.length} of ${checked}`);
  const [{ checked, missed }] = sides;
  const target = checked === 0 ? "all: **none to check**" : withVerdict("all", missed.length === 0);
  console.log(`| ${task}, ${what} | ${cells.join(" | ")} | | ${target} |`);
  for (const each of missed) console.error(`Missed: ${each}`);
  if (missed.length > 0) process.exitCode = 1;
}

async function printSingleFixes(bundles, plan) {
  const pages = plan.pagesAtEnd.map((path) => ({ path, text: `${clone.git("show", `HEAD:${path}`)}\n` }));
  const [largest] = pages.toSorted((a, b) => b.text.length - a.text.length);
  const size = Math.round(Buffer.byteLength(largest.text) / 1000);

  const requests = await onBoth(bundles, simpleFix);
  printRow("a simple fix: requests", requests, "≤ 2", requests[0] <= 2);
  const tokens = await onBoth(bundles, (bundle) => oneNewTypo(bundle, largest));
  printRow(
    `one new typo in the largest page (${size} KB), in a shallow clone: tokens`,
    tokens,
    "≤ 5,000",
    tokens[0] <= 5000,
  );
  const times = await onBoth(bundles, (bundle) => firstNightWithFixes(bundle, pages));
  printRow("a first night with a fix on each page ÷ its first judgings", times, "≤ 1.4", times[0] <= 1.4);
}

function printRow(work, [ours, theirs], target = "", holds = true) {
  const figure = (value) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 2 : 0 });
  const ratio = theirs > 0 ? (ours / theirs).toFixed(2) : "";
  console.log(`| ${[work, figure(ours), figure(theirs), ratio, withVerdict(target, holds)].join(" | ")} |`);
}

function withVerdict(target, holds) {
  return holds ? target : `${target}: **missed**`;
}
