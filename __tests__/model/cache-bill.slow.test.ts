import { describe, expect, test } from "vitest";
import { call, type Script, startModel, submit } from "../support/model.js";
import { withPromptCache } from "../support/prompt-cache.js";
import { createRepo, type Files } from "../support/repo.js";
import { typeErrorsIn } from "../support/sdk-types.js";

const PROSE = [
  "The command reads its settings from the folder in which it starts, and then from each folder above that.",
  "A setting that is nearer wins, so a package can change what the repository has chosen for all of them.",
  "Run it with no arguments to see what it would do, and add the flag when you agree with the list.",
  "Nothing is removed until the copy has been checked, so a run that is stopped can simply be started again.",
].join("\n");
const target = (task: string) => ({ "ai-tasks/targets/all.yml": JSON.stringify({ tasks: { [task]: {} } }) });
const numbered = (count: number, file: (number: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, number) => file(number)));

/** Every fifth page has a typo. */
const PAGES = numbered(20, (number) => [
  `docs/${number}.md`,
  `# Step ${number}\n\n${PROSE}\n\nNow read ${number % 5 === 0 ? "teh" : "the"} next page.\n`,
]);
const proofreader: Script = ({ prompt }) => {
  const finding = { ruleId: "SPELLING", quote: "read teh next", replacement: "read the next", detail: "A typo." };
  const isSecondLook = prompt.includes("Changes to check:");
  return submit({ findings: !isSecondLook && prompt.includes(finding.quote) ? [finding] : [] });
};

const SOURCES = numbered(9, (file) => [
  `src/${file}.js`,
  Array.from({ length: 60 }, (_, line) => `export const setting${file}x${line} = readSetting("name", ${line});\n`).join(
    "",
  ),
]);
const reader: Script = ({ turn }) => (turn < 9 ? call("read", { path: `src/${turn}.js` }) : submit({ findings: [] }));

async function run(files: Files, script: Script, provider: string, id: string, shortestPrefix: number) {
  const cache = withPromptCache(script, shortestPrefix);
  const model = await startModel(cache.script);
  const result = await (await createRepo(files)).run({ model, args: ["--provider", provider, "--model", id] });

  expect(result.problems).toEqual([]);
  expect(result.usage).toMatchObject({ inputTokens: cache.bill.listed, cachedTokens: cache.bill.read });
  expect(typeErrorsIn(model.requests)).toBe("");
  return { ...result, price: cache.priceOfInput() };
}

describe.each([
  ["anthropic", "claude-sonnet-5", 1024],
  ["openrouter", "anthropic/claude-sonnet-5.5", 512],
  ["openai", "gpt-6-sol", 1024],
])("at %s, the input of %s costs under a third of its list price", (...route) => {
  test("for proofread on 20 short pages", async () => {
    const result = await run({ ...target("proofread"), ...PAGES }, proofreader, ...route);
    expect(result).toMatchObject({ units: { judged: 20 }, fixes: { kept: 4 } });
    expect(result.price).toBeLessThan(1 / 3);
  });

  test("for a docs-drift judging of 10 turns", async () => {
    const files = { ...target("docs-drift"), "README.md": `# Use\n\n${PROSE}\n`, ...SOURCES };
    const result = await run(files, reader, ...route);
    expect(result).toMatchObject({ units: { judged: 1 }, usage: { requests: 10 } });
    expect(result.price).toBeLessThan(1 / 3);
  });
});

test("a prefix that is below a model's minimum costs its list price, and no more", async () => {
  const result = await run({ ...target("proofread"), ...PAGES }, proofreader, "anthropic", "claude-haiku-4-5", 4096);
  expect(result.price).toBe(1);
});
