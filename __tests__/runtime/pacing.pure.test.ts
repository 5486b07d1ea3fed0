import { expect, test } from "vitest";
import { attemptsToGoOn, type PacedAttempt, PacedTask } from "../../src/runtime/pacing.js";

type Doing = "waits" | "converses" | "is elsewhere";

const attempt = (spent: number, doing: Doing): PacedAttempt => ({
  began: performance.now(),
  spent,
  firstRequest: 0,
  openConversations: doing === "is elsewhere" ? 0 : 1,
  waiting: doing === "waits" ? [() => {}] : [],
});

// Two attempts have each spent 0.1 of the budget, and the second waits for its turn.
test.each<[string, { left: number; finished: number[]; first: Doing }, boolean]>([
  ["enough is left for both", { left: 0.5, finished: [], first: "converses" }, true],
  ["the first needs what is left", { left: 0.3, finished: [], first: "converses" }, false],
  ["finished attempts show that both are nearly done", { left: 0.3, finished: [0.15], first: "converses" }, true],
  ["only cheaper attempts have finished", { left: 0.3, finished: [0.01], first: "converses" }, false],
  ["the first may be waiting for its lock", { left: 0.3, finished: [], first: "is elsewhere" }, true],
])("whether a later attempt goes on when %s", (_, { left, finished, first }, goesOn) => {
  const task = new PacedTask(() => left);
  for (const cost of finished) task.end(attempt(cost, "is elsewhere"), { finished: true });
  const [earlier, second] = [attempt(0.1, first), attempt(0.1, "waits")];
  task.underWay.add(earlier).add(second);

  expect(attemptsToGoOn([task])).toEqual(goesOn ? [second] : []);
});
