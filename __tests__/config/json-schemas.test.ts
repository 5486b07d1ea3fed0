import { readdirSync, readFileSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { caseSchema } from "../../src/config/load-cases.js";
import { entrySchema } from "../../src/config/task-settings.js";

const [target, aCase] = ["target", "case"].map((name) => JSON.parse(readFileSync(`schemas/${name}.json`, "utf8")));
const fits = (schema: object, data: unknown) => new Validator(structuredClone(schema), "7").validate(data).valid;
const { entry } = target.definitions;

const ONLY_IN_CODE = ["tools", "beforeToolExecution", "afterToolExecution"];

test.each([
  ["an entry", entrySchema, [], entry],
  ...["agent", "sandbox", "pullRequest", "commit"].map((key) => [key, entrySchema, [key], entry.properties[key]]),
  ["a case", caseSchema, [], aCase],
  ["a case's finding", caseSchema, ["findings"], aCase.definitions.finding],
])("the schema of %s has the keys that the loader knows", (_name, loader, path, schema) => {
  const { error } = loader.safeParse(path.reduce((inner, key) => ({ [key]: inner }), { "no such setting": 1 }));
  const known = /The known keys are: ([\w, ]+)\./.exec(error.message)[1].split(", ");
  expect(Object.keys(schema.properties).sort()).toEqual(known.filter((key) => !ONLY_IN_CODE.includes(key)).sort());
});

test.each([
  [{ include: "docs/**", writes: [], maxUnits: "none", options: { a: 1 } }, true],
  [{ agent: { model: { provider: "ollama", id: "m" }, fixTools: ["bash"] }, sandbox: { env: ["CI"] } }, true],
  [{ inclde: "docs/**" }, false],
  [{ concurrency: 0 }, false],
  [{ sandbox: "none" }, false],
  [{ agent: { judgeTools: "bash" } }, false],
])("the schema and the loader agree on the entry %j", (data, valid) => {
  expect([fits(target, { tasks: { a: data } }), entrySchema.safeParse(data).success]).toEqual([valid, valid]);
});

test.each([
  [{ findings: null, assertions: ["Good?", { question: "Short?", passThreshold: 1 }] }, true],
  [{ findings: [{ unit: "a.md" }] }, false],
  [{ after: { "a.md": {} } }, false],
  [{ passThreshold: 50 }, false],
])("the schema and the loader agree on the case %j", (data, valid) => {
  expect([fits(aCase, data), caseSchema.safeParse(data).success]).toEqual([valid, valid]);
});

test.each([
  ["examples", /targets\/[^/]+\.yml$/, target],
  ["cases", /^[^/]+\/[^/]+\/case\.yml$/, aCase],
])("the files in %s fit their schema", (folder, pattern, schema) => {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => pattern.test(path));
  expect(files).not.toEqual([]);
  expect(files.filter((path) => !fits(schema, parse(readFileSync(`${folder}/${path}`, "utf8"))))).toEqual([]);
});
