import { defineTask, findingSchema, type Repo } from "../../index.js";
import { conclude, MOST_ROUNDS, type NotDone } from "./conclude.js";
import { limitsOf, readRefusal } from "./limit-levels.js";
import { FOLDER, type Plan, readPlans } from "./load-plan.js";
import { judgePrompt, judgeSystem, workPrompt, workSystem } from "./prompts.js";
import { removeTool } from "./remove-file-tool.js";
import { progressOf, unitsOf } from "./units.js";

type Options = { plan?: string };

const plansOf = ({
  repo,
  options,
  task,
}: {
  repo: Repo;
  options: Options;
  task: { instance: string };
}): Promise<Plan[]> => readPlans(repo, options.plan, task.instance);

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
    const checks = (await plansOf(input)).flatMap((plan) => plan.checks);
    for (const { command, place } of checks) {
      await input.exec("bash", ["-e", "-c", command]).catch((error: unknown) => {
        const why = error instanceof Error ? error.message.replace("`bash -e -c ", "`") : error;
        throw new Error(`${place}: This check fails before any work is done, so it would refuse every item. ${why}`);
      });
    }
  },

  // Neither a tick nor the place in the list is part of what an item is.
  payload({ unit: { item, context, overrides } }) {
    const { work, doneWhen, areas, check } = item;
    return { work, doneWhen, areas, check, context, overrides: { ...overrides, concurrency: undefined } };
  },

  async judge({ agent, repo, unit }): Promise<NotDone[]> {
    const { item } = unit;
    // Asking after each file makes it evidence, whether or not the model reads it.
    const covered = item.check
      ? await repo.list(item.areas.length > 0 ? item.areas : (unit.overrides.writes ?? []), { ignore: FOLDER })
      : [];
    await Promise.all(covered.map((path) => repo.size(path)));
    const { output } = await agent.run({
      system: judgeSystem(unit),
      prompt: judgePrompt(unit),
      outputSchema: findingSchema({ ruleIds: ["NOT_DONE"] }),
    });
    const gaps = [...new Set(output.findings.map(({ detail }) => detail))];
    if (gaps.length === 0) return [];
    const worn =
      item.check && (item.rounds ?? 0) >= MOST_ROUNDS
        ? [`${MOST_ROUNDS} rounds of added items did not settle this.`]
        : [];
    // One finding, so that only the whole item counts as a fix. With this quote, a rejection holds while the item stands.
    const detail = [...gaps, ...worn].join("\n");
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
