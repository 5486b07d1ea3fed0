import { expect } from "vitest";
import { type Script, startModel } from "./model.js";
import type { Repo, RunOptions } from "./repo.js";

export const NOTHING = { requests: 0, tokens: 0, cost: 0 };
export const PROSE = Array.from({ length: 150 }, (_, line) => `Line ${line} says a little about the product.\n\n`).join(
  "",
);

/** Every third page has a typo. */
export function pages(count: number, text = PROSE) {
  const page = (at: number) => [`docs/${at}.md`, `# Page ${at}\n\n${text}${at % 3 === 0 ? "Read teh guide.\n" : ""}`];
  return Object.fromEntries(Array.from({ length: count }, (_, at) => page(at)));
}

export async function dryRun(repo: Repo, args: string[] = [], options: RunOptions = {}) {
  const result = await repo.run({ ...options, args: ["--dry-run", ...args] });
  expect(result).toMatchObject({ code: 0, problems: [], usage: NOTHING });
  return result;
}

/** A dry run, and then the run, whose tokens are the bytes of its requests ÷ 4. */
export async function expectWithinTwice(repo: Repo, script: Script, args: string[] = []) {
  const model = await startModel(script);
  const { estimate } = await dryRun(repo, args, { model });
  expect(model.requests).toEqual([]);
  expect((await repo.run({ model, args })).problems).toEqual([]);
  const tokens = model.requests.reduce((sum, { body }) => sum + JSON.stringify(body).length / 4, 0);
  for (const ratio of [estimate.requests / model.requests.length, estimate.tokens / tokens]) {
    expect(ratio).toBeGreaterThanOrEqual(0.5);
    expect(ratio).toBeLessThanOrEqual(2);
  }
  return estimate;
}
