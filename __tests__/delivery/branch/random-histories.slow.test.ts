import { expect, test } from "vitest";
import { Coverage } from "../../support/life/coverage.js";
import { RandomEvents } from "../../support/life/events.js";
import { live } from "../../support/life/live.js";
import { useForge } from "../../support/scene.js";

const EVENTS_IN_A_LIFE = 20;
const EVENTS_AFTER_A_REVERT = 6;
// Chosen so that together they pass the last test. A change to how events are drawn calls for choosing again.
const CI_SEEDS = [102, 105, 112, 118, 124, 127, 136, 150, 155, 167, 168, 170];

// The long mode: AI_TASKS_SEQUENCES=200 npx vitest run random-histories. AI_TASKS_SEED gives the first life's seed.
const { AI_TASKS_SEQUENCES, AI_TASKS_SEED } = process.env;
const isLongMode = Boolean(AI_TASKS_SEQUENCES || AI_TASKS_SEED);
const firstSeed = Number(AI_TASKS_SEED ?? Date.now() % 1e9);
const seeds = isLongMode
  ? Array.from({ length: Number(AI_TASKS_SEQUENCES ?? 1) }, (_, at) => firstSeed + at)
  : CI_SEEDS;

const stage = useForge();
const coverage = new Coverage();

test.each(seeds)("the promises hold through a random life of a repository (seed %i)", (seed) =>
  live(stage, coverage, async (life) => {
    const events = new RandomEvents(seed);
    async function playSome(count: number) {
      for (let played = 0; played < count; ) {
        const rename = events.rename();
        if (rename) await life.play(rename);
        if (await life.play(events.next(life.situation()))) played++;
      }
    }
    await playSome(EVENTS_IN_A_LIFE);
    if (life.situation().hasMerge && (await life.play({ kind: "revert the merge" })))
      await playSome(EVENTS_AFTER_A_REVERT);
  }),
);

test.skipIf(isLongMode)("those lives met every kind of event, and gave every check something to check", () => {
  expect(coverage.missing()).toEqual([]);
});
