// What proofread spends on fixes, of which a real history holds too few that the scripted model knows.
import { pathToFileURL } from "node:url";
import { support } from "../rig.mjs";
import { runNight, targetFile, tokensOf } from "./bundle.mjs";
import { proofreader } from "./proofreader.mjs";
import { withSentence } from "./prose.mjs";

const WRONG = "You will recieve an answer.";
const RIGHT = "You will receive an answer.";

/** In requests. */
export async function simpleFix(bundle) {
  const repo = await support.createRepo({ ...targetFile("proofread"), "README.md": `# Asking\n\n${WRONG}\n` });
  return (await fixAll(bundle, repo, ["README.md"])).length;
}

/** In tokens. The clone lacks the commit on which the page was last judged, as a runner's does. */
export async function oneNewTypo(bundle, { path, text }) {
  const origin = await support.createRepo({ ...targetFile("proofread"), [path]: text });
  await runNight(bundle, origin, proofreader);
  origin.commit({}, "Merge the night's fixes and state");
  origin.commit({ [path]: withSentence(origin.read(path), WRONG) });
  const shallow = new support.Repo(support.scratchFolder());
  shallow.git("clone", "-q", "--depth=1", pathToFileURL(origin.path).href, ".");
  return tokensOf(await fixAll(bundle, shallow, [path]));
}

/** All the night's tokens, divided by those of each page's first request. */
export async function firstNightWithFixes(bundle, pages) {
  const files = Object.fromEntries(pages.map(({ path, text }) => [path, withSentence(text, WRONG)]));
  const repo = await support.createRepo({ ...targetFile("proofread"), ...files });
  const exchanges = await fixAll(bundle, repo, Object.keys(files));
  const firstJudgings = pages.flatMap(({ path }) => exchanges.find(({ prompt }) => prompt.unit === path) ?? []);
  return tokensOf(exchanges) / tokensOf(firstJudgings);
}

/** Throws unless each page was corrected or skipped, since leaving a typo is cheap. */
async function fixAll(bundle, repo, paths) {
  const { result, exchanges } = await runNight(bundle, repo, proofreader);
  const unfixed = paths.filter((path) => !repo.read(path).includes(RIGHT));
  if (unfixed.length > result.units.skipped) throw new Error(`${bundle} did not correct ${unfixed.join(", ")}.`);
  return exchanges;
}
