import { expect, test } from "vitest";
import { guessHooksAskModel } from "../../src/config/hooks-ask-model.js";

const ask = (input) => input;
const ASKS = ["return input.agent.run({ prompt });"];

test.each([
  ["names the agent", { judge: ({ agent }) => ask(agent) }, [], true],
  ["takes only other things", { judge: ({ payload }) => ask(payload) }, ASKS, false],
  ["takes nothing", { judge: () => [] }, ASKS, false],
  ["passes its input to code that asks", { judge: (input) => ask(input) }, ASKS, true],
  ["passes the rest of its input on", { judge: ({ unit, ...rest }) => ask([unit, rest]) }, ASKS, true],
  [
    "passes its input to a package, with a model's settings",
    { judge: ask, agent: { instructions: "Look." } },
    [],
    true,
  ],
  ["passes its input to code that never asks", { judge: ask }, ["return [];"], false],
])("a judge that %s", (_, task, code, judge) => {
  expect(guessHooksAskModel(task, code)?.judge).toBe(judge);
});

test.each([
  ["its own, that takes no agent", { fix: ({ repo }) => ask(repo) }, ASKS, false],
  ["its own, that does", { fix: ({ agent }) => ask(agent) }, [], true],
  ["the default, after a judge that gives replacements", {}, ["return [{ quote, replacement }];"], false],
  ["the default, after one that gives none", {}, ["return [{ quote }];"], true],
])("a fix that is %s", (_, task, code, fix) => {
  expect(guessHooksAskModel(task, code)?.fix).toBe(fix);
});
