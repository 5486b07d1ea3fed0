import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { buildProgram } from "../../src/cli/parse-arguments.js";
import { optionEntries } from "../../src/runtime/option-table.js";
import { startModel, submit } from "../support/model.js";
import { createRepo, parseRun } from "../support/repo.js";
import { proofreader, spellingTask } from "../support/spelling.js";

const page = (name: string) => readFileSync(`docs/${name}.md`, "utf8");
const example = (name: string, language: string) => page(name).split(`\`\`\`${language}\n`)[1].split("```")[0];

/** The rows of the table whose first column has this heading. */
function table(name: string, heading: string) {
  const [, , ...rows] = page(name).split(`\n| ${heading} |`)[1].split("\n\n")[0].split("\n");
  return rows.map((row) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.replace(/[`\\]/g, "").trim()),
  );
}

const action = parse(readFileSync("action.yml", "utf8"));
const { commands } = buildProgram(() => {});

test("the manual, action.yml and the code have the same inputs and outputs", () => {
  const read = ["command", "github-token", "maintainers", "api-key", ...optionEntries().map(([, { input }]) => input)];
  expect(Object.keys(action.inputs).sort()).toEqual(read.sort());
  expect(table("action", "Input").map(([name]) => name)).toEqual(Object.keys(action.inputs));
  expect(table("action", "Output").map(([name]) => name)).toEqual(Object.keys(action.outputs));
});

test("the manual gives each input the numeric default that action.yml and --help do", () => {
  const numbers = (text = "") => text.match(/\d+/g) ?? [];
  for (const [, { input, help }] of optionEntries().filter(([, { help }]) => /default: \d/.test(help))) {
    const inManual = table("action", "Input").find(([name]) => name === input)?.[1];
    expect([numbers(inManual), numbers(action.inputs[input].description)]).toEqual([numbers(help), numbers(help)]);
  }
});

test("the manual lists every command, and every flag with the commands that take it", () => {
  expect(table("command", "Command").map(([name]) => name)).toEqual(commands.map((command) => command.name()));
  const takers = (flags: string) => {
    const names = commands
      .filter(({ options }) => options.some((each) => each.flags === flags))
      .map((each) => each.name());
    return names.length === commands.length ? "all" : names.join(", ");
  };
  const all = commands.flatMap(({ options }) => options.map(({ flags }) => [flags, takers(flags)]));
  expect(Object.fromEntries(table("command", "Flag"))).toEqual(Object.fromEntries(all));
});

test("a run gives the fields of the manual's JSON, and the Action sets every output", async () => {
  const shape = (data: unknown) =>
    JSON.parse(JSON.stringify(data, (_key, value) => (typeof value === "object" ? value : 0)));
  const { result, outputs } = await (await createRepo({ "a.md": "[](B.md)", "b.md": "[](A.md)" })).action({
    publish: "false",
  });
  expect(shape(result)).toEqual(shape(JSON.parse(example("command", "json"))));
  expect(Object.keys(outputs)).toEqual(Object.keys(action.outputs));
});

test("the manual's cases, in YAML and in code, run and succeed", async () => {
  const cases = "ai-tasks/tasks/spelling/cases";
  const repo = await createRepo({
    ...spellingTask(),
    [`${cases}/names/case.yml`]: example("testing", "yaml"),
    [`${cases}/names/files/docs/intro.md`]: "We recieve it by Parcl.\n",
    [`${cases}/words.ts`]: example("testing", "ts"),
  });
  const model = await startModel((request) =>
    request.prompt.includes("Question:") ? submit({ score: 1 }) : proofreader()(request),
  );
  const result = parseRun(await repo.cli(["test", "--json"], { model }));
  expect(result).toMatchObject({
    problems: [],
    ok: true,
    cases: [{ name: "names" }, { name: "recieve" }, { name: "seperate" }],
  });
});
