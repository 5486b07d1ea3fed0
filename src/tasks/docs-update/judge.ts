import { type Finding, type JudgeInput, z } from "../../index.js";
import type { Addition } from "./additions.js";
import { BOOKMARK } from "./bookmark.js";
import { addsToCode, addsToDocs, addsWords, type Change, codeAt, readChange, showChange } from "./change.js";
import type { Code } from "./code.js";
import { SPOT } from "./instructions.js";
import { countIn, isDistinctive } from "./names.js";
import type { CommitUnit } from "./units.js";
import { documents, type Feature, writeAdditions } from "./write.js";

const MOST_FEATURES = 8;

/** Its discriminator is the feature's name. It comes with its fix, since it is no finding unless a page has a place for it. */
export type CommitFinding = Finding & { feature: Feature; additions: Addition[] };

type Input = JudgeInput<object, Code, CommitUnit, unknown>;

const spotted = z.object({
  features: z.array(
    z.object({
      name: z.string().describe("The bare name, as users type it: --dry-run, maxRetries, APP_PORT, /health."),
      what: z.string().describe('A few words, such as "an option of createClient".'),
    }),
  ),
});

export async function judgeCommit(input: Input): Promise<CommitFinding[]> {
  const { unit, unchecked, afterFix } = input;
  if (unit.lostTrack) unchecked("stretches of history that were rewritten, or are over 5,000 commits old");
  // A fix leaves the commit as it is. `proveFix` decides which findings it has settled.
  if (unit.key === BOOKMARK || afterFix) return [];
  // A task cannot take its own fix back, so it asks the reviewer to.
  const goneAgain = unit.goneAgain.map((name) => ({
    ruleId: "GONE_AGAIN",
    discriminator: name,
    detail: `The code no longer has \`${name}\`. Reject the finding that documents it, which takes those lines out again.`,
    fixable: false,
    feature: { name, what: "" },
    additions: [],
  }));
  return [...goneAgain, ...(await findUndocumented(input))];
}

async function findUndocumented(input: Input): Promise<CommitFinding[]> {
  const { unchecked } = input;
  const change = await readChange(input);
  if (!change || !addsWords(change)) return [];
  if (change.writable.length === 0) {
    unchecked("commits that had no page to add to");
    return [];
  }

  const features = await undocumentedAmong(input, change, await spotFeatures(input, change));
  unchecked(`new names beyond ${MOST_FEATURES} in a commit`, Math.max(0, features.length - MOST_FEATURES));
  if (features.length === 0) return [];
  const additions = await writeAdditions(input, change, features.slice(0, MOST_FEATURES));
  return features
    .map((feature) => ({
      ruleId: "UNDOCUMENTED",
      discriminator: feature.name,
      detail: `Commit ${change.id.slice(0, 7)} ("${change.subject}") added \`${feature.name}\`: ${feature.what}`,
      feature,
      additions: additions.filter((addition) => documents(change, addition, feature)),
    }))
    .filter((finding) => finding.additions.length > 0);
}

/** The one small request. */
async function spotFeatures({ agent, unchecked }: Input, change: Change): Promise<Feature[]> {
  const { text, isCut } = showChange(change);
  if (isCut) unchecked("ends of very large commits");
  const { output } = await agent.run({ system: SPOT, prompt: text, outputSchema: spotted, withoutTools: true });
  const features = output.features.map(({ name, what }) => ({ name: bareName(change, name), what }));
  return [...new Map(features.map((feature) => [feature.name, feature])).values()];
}

/** Models write `client.close()` or `GET /health`, where the code has only the last part. */
function bareName(change: Change, written: string): string {
  const name = written.replace(/`|\(.*\)/g, "").trim();
  return addsToCode(change, name) ? name : (name.split(/[ .#]|::/).at(-1) ?? name);
}

/** Leaves out, with no request, what the commit did not add, what is gone again, and what is documented or rejected. */
async function undocumentedAmong(input: Input, change: Change, features: readonly Feature[]): Promise<Feature[]> {
  const { repo, shared: code, priorDecisions, recentDecisions } = input;
  const rejected = new Set([...priorDecisions, ...recentDecisions].map(({ discriminator }) => discriminator));
  const paths = change.code.map(({ path }) => path);
  const left: Feature[] = [];
  for (const feature of features) {
    const { name } = feature;
    if (!/\w/.test(name) || rejected.has(name) || !addsToCode(change, name) || isDocumented(change, name)) continue;
    if (await code.find(repo, name, paths)) left.push(feature);
  }
  return left;
}

/** A page that has a plain word like `timeout`, or a name that the code had before, may mean something else by it. */
function isDocumented(change: Change, name: string): boolean {
  if (addsToDocs(change, name)) return true;
  const isUnmistakable = isDistinctive(name) && countIn(codeAt("before", change.code), name) === 0;
  return isUnmistakable && [...change.pages.values()].some((text) => countIn(text, name) > 0);
}
