// npm run bench:estimate -- <clone>: replays a repository's history as bench:replay does, with a dry run before each
// night, and prints a Markdown table of each estimate divided by what the night then used.
import { resolve } from "node:path";
import { Command } from "commander";
import { bundleAt, estimateOf, runNight, tokensOf } from "./replay/bundle.mjs";
import { planReplay, replayNights } from "./replay/nights.mjs";
import { support } from "./rig.mjs";

const command = new Command("npm run bench:estimate --")
  .argument("<clone>", "a clone with its history, which is only read")
  .option("--task <id...>", "only these tasks", ["proofread", "docs-drift"])
  .option("--nights <n>", "how many nights follow the first, ending at the clone's HEAD", Number, 30)
  .option("--ours <bundle>", "a dist folder, or a commit of this repository", "dist")
  .parse();
const options = command.opts();
const clone = new support.Repo(resolve(command.args[0]));

try {
  const bundle = bundleAt(options.ours);
  console.log("| Runs | Tokens used | Estimate ÷ used: tokens | Requests | Nights within a factor of two |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const task of options.task) {
    const [first, ...later] = await measure(bundle, await planReplay(clone, task, bundle, options));
    printRow(`${task}, the first night`, [first]);
    printRow(`${task}, the next ${later.length} nights`, later);
  }
} finally {
  await support.cleanUp();
}

async function measure(bundle, plan) {
  const nights = [];
  await replayNights(bundle, plan, async (_, repo, script) => {
    const estimate = await estimateOf(bundle, repo);
    const night = await runNight(bundle, repo, script);
    nights.push({ estimate, used: { requests: night.exchanges.length, tokens: tokensOf(night.exchanges) } });
    return night;
  });
  return nights;
}

/** A night that was rightly expected to be idle is left out, since it would flatter the count. */
function printRow(runs, nights) {
  const busy = nights.filter(({ estimate, used }) => estimate.requests + used.requests > 0);
  const total = (side, name) => busy.reduce((sum, night) => sum + night[side][name], 0);
  const ratio = (name) => (busy.length > 0 ? (total("estimate", name) / total("used", name)).toFixed(2) : "");
  const isClose = ({ estimate, used }) =>
    ["tokens", "requests"].every((name) => estimate[name] <= 2 * used[name] && used[name] <= 2 * estimate[name]);
  const tokens = Math.round(total("used", "tokens")).toLocaleString("en");
  const close = `${busy.filter(isClose).length} of ${busy.length}`;
  console.log(`| ${[runs, tokens, ratio("tokens"), ratio("requests"), close].join(" | ")} |`);
}
