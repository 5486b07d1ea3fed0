import fc from "fast-check";
import { test } from "vitest";
import { events } from "../../support/life/events.js";
import { Life } from "../../support/life/life.js";
import { FIRST_PAGES, rewordingJudge } from "../../support/life/pages.js";
import { useForge } from "../../support/scene.js";

// The longer mode: AI_TASKS_SEQUENCES=200 npx vitest run random-histories. It takes a new seed unless AI_TASKS_SEED gives one.
const { AI_TASKS_SEQUENCES, AI_TASKS_SEED } = process.env;
const sequences = Number(AI_TASKS_SEQUENCES ?? 4);
const seed = Number(AI_TASKS_SEED ?? (AI_TASKS_SEQUENCES ? Date.now() % 1e9 : 1));
const NIGHT = { kind: "night" };

const stage = useForge();

test(`the promises hold through ${sequences} random lives of a repository (seed ${seed})`, {
  timeout: sequences * 120_000,
}, async () => {
  let played = 0;
  const property = fc.asyncProperty(fc.array(events, { minLength: 14, maxLength: 22 }), async (sequence) => {
    const life = new Life(await stage(FIRST_PAGES, {}, rewordingJudge()));
    try {
      for (const event of [NIGHT, ...sequence, NIGHT]) await life.play(event);
    } catch (error) {
      throw new Error(`${error}\n${life.story.join("\n")}`, { cause: error });
    } finally {
      life.end();
    }
    if (AI_TASKS_SEQUENCES) process.stderr.write(`Sequence ${++played} held.\n`);
  });
  // The story tells what happened, and shrinking would play hundreds of sequences more.
  await fc.assert(property, {
    seed,
    numRuns: sequences,
    unbiased: true,
    endOnFailure: true,
    includeErrorInReport: true,
  });
});
