import { defineTask, findingSchema, type Repo } from "../../index.js";
import { conclude, MOST_ROUNDS, type NotDone } from "./conclude.js";
import { limitsOf, readRefusal } from "./limit-levels.js";
import { FOLDER, type Plan, pathOf, readPlans } from "./load-plan.js";
import { judgePrompt, judgeSystem, workPrompt, workSystem } from "./prompts.js";
import { removeTool } from "./remove-file-tool.js";
import { whyCheckFails } from "./run-check.js";
import { type ItemUnit, progressOf, unitsOf } from "./units.js";

type Options = { plan?: string };

function plansOf(input: { repo: Repo; options: Options; task: { instance: string } }): Promise<Plan[]> {
  return readPlans(input.repo, input.options.plan, input.task.instance);
}

/** Makes every file that a check covers evidence, whether or not the model reads it, by asking for its size. */
async function watchCoveredFiles(repo: Repo, { item, overrides }: ItemUnit): Promise<void> {
  const globs = item.areas.length > 0 ? item.areas : (overrides.writes ?? []);
  const covered = await repo.list(globs, { ignore: FOLDER });
  await Promise.all(covered.map((path) => repo.size(path)));
}

export default defineTask({
  id: "work-list",
  title: "Work list",
  rules: { NOT_DONE: 'What the item says after "Done when" does not hold.' },
  defaultOptions: {} as Options,
  // Each plan narrows this to its allowedPaths.
  writes: ["**", `!${FOLDER}/**`],
  bookkeeping: [`${FOLDER}/*/items.md`],
  repairs: 1,
  maxFailures: 5,
  maxPending: Number.POSITIVE_INFINITY,

  scope: async (input) => unitsOf(await plansOf(input)),
  progress: async (input) => progressOf(await plansOf(input)),

  async preflight(input) {
    for (const { slug, checks } of await plansOf(input)) {
      for (const { command, line } of checks) {
        const reason = await whyCheckFails(input.exec, command);
        if (reason === undefined) continue;
        throw new Error(
          `${pathOf(slug, "task.json")}:${line}: This check fails before any work is done, so it would refuse every item. ${reason}`,
        );
      }
    }
  },

  // The payload is hashed. Ticking an item or moving it in the list must not change its hash.
  payload({ unit: { item, context, overrides } }) {
    const { work, doneWhen, areas, check } = item;
    return { work, doneWhen, areas, check, context, overrides: { ...overrides, concurrency: undefined } };
  },

  async judge({ agent, repo, unit }): Promise<NotDone[]> {
    const { item } = unit;
    if (item.check) await watchCoveredFiles(repo, unit);
    const { output } = await agent.run({
      system: judgeSystem(unit),
      prompt: judgePrompt(unit),
      outputSchema: findingSchema({ ruleIds: ["NOT_DONE"] }),
    });
    const gaps = [...new Set(output.findings.map(({ detail }) => detail))];
    if (gaps.length === 0) return [];
    const isOutOfRounds = item.check && (item.rounds ?? 0) >= MOST_ROUNDS;
    const notes = isOutOfRounds ? [`${MOST_ROUNDS} rounds of added items did not settle this.`] : [];
    const detail = [...gaps, ...notes].join("\n");
    // One finding, so that only the whole item counts as a fix. A rejection lasts until the quoted "Done when" changes.
    return [{ ruleId: "NOT_DONE", discriminator: unit.slug, quote: item.doneWhen, detail, gaps, fixable: !item.check }];
  },

  async fix({ agent, unit, findings, feedback }) {
    const missing = findings.flatMap(({ gaps }) => gaps.map((gap) => `- ${gap}`)).join("\n");
    const { text } = await agent.run({
      system: workSystem(unit),
      prompt: workPrompt(unit, limitsOf(unit.item), missing, feedback),
      tools: [removeTool],
    });
    return { declined: readRefusal(text) };
  },

  conclude: (input) => conclude(input),
});
