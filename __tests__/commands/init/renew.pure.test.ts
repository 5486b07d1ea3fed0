import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { findToolchains } from "../../../src/commands/init/toolchains/index.js";
import { writeWorkflows } from "../../../src/commands/init/write-workflows.js";
import { projectWith } from "../../support/init.js";

const [RUN, REVIEW] = [".github/workflows/ai-tasks.yml", ".github/workflows/ai-tasks-review.yml"];
const FIRST = Object.fromEntries(
  [RUN, REVIEW].map((path) => [path, readFileSync(`__tests__/fixtures/init-1.0.0/${path.split("/").at(-1)}`, "utf8")]),
);
const NPM = { "package.json": "{}", "package-lock.json": "" };
const YARN = { "package.json": "{}", "yarn.lock": "" };
const USES = "acme/bot@v1";

/** Runs init's part for workflows on these, for a project with those files. */
async function renew(workflows, project, plan = {}) {
  const { folder, files } = projectWith({ ...workflows, ...project });
  const toolchains = await findToolchains(files, [""]);
  const { next } = writeWorkflows(folder.path, { uses: USES, isUsesChosen: false, inputs: {}, toolchains, ...plan });
  return { next, texts: { [RUN]: folder.read(RUN), [REVIEW]: folder.read(REVIEW) } };
}

const changed = (texts, change) => ({ [RUN]: change(texts[RUN]), [REVIEW]: change(texts[REVIEW]) });

test.each([
  ["as they were written", (text) => text],
  ["saved on Windows", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["with no last line end", (text) => text.trimEnd()],
  ["with another runner and a comment", (text) => `# Ours.\n${text.replaceAll("ubuntu-24.04", "[self-hosted, big]")}`],
])("the workflows of 1.0.0, %s, become today's", async (_, change) => {
  const today = (await renew({}, NPM)).texts;
  today[RUN] = today[RUN].replace("17 3 * * *", '"$&"');
  expect(await renew(changed(FIRST, change), NPM)).toEqual({ next: [], texts: changed(today, change) });
});

test("the install steps follow the lock file, and keep the newer actions that a bot has put there", async () => {
  const bump = (text) => text.replace(/setup-node@.*/, "setup-node@v9").replace("17 3", "5 1");
  const { texts, next } = await renew(changed((await renew({}, NPM)).texts, bump), YARN);
  expect([texts, next]).toEqual([changed((await renew({}, YARN)).texts, bump), []]);
  expect((await renew(texts, {})).texts[RUN]).toBe(bump((await renew({}, {})).texts[RUN]));
});

test.each([
  ["changed", (text) => text.replace("npm ci", "npm ci --ignore-scripts")],
  ["removed", (text) => text.replace(/ *# The tasks' commands[\s\S]*Checksum.*\n/, "")],
])("install steps that a person has %s stay so, and those that are needed now are shown", async (_, change) => {
  const edited = changed((await renew({}, NPM)).texts, change);
  expect(await renew(edited, YARN)).toEqual({ texts: edited, next: [expect.stringContaining("yarn install")] });
});

test("a language that a person's own step installs gets no second one", async () => {
  const own = changed(FIRST, (text) => text.replace("install them here.\n", "$&      - run: npm ci\n"));
  const { texts } = await renew(own, { ...NPM, "Cargo.toml": "" });
  expect(parse(texts[RUN]).jobs.run.steps.flatMap(({ run }) => run ?? [])).toEqual(["cargo fetch\n", "npm ci"]);
});

test("what the user chooses now replaces the old choice, and nothing else does", async () => {
  const first = (await renew({}, {}, { inputs: { model: "old", provider: "google" } })).texts;
  expect((await renew(first, {}, { uses: "other/bot@v2" })).texts).toEqual(first);
  const uses = `other/bot@${"a".repeat(40)}`;
  const { texts } = await renew(first, {}, { uses, isUsesChosen: true, inputs: { model: "new: 1" } });
  expect(texts).toEqual((await renew({}, {}, { uses, inputs: { model: "new: 1", provider: "google" } })).texts);
});

test("a job that a person has removed stays away", async () => {
  const edited = changed((await renew({}, {})).texts, (text) => text.replace(/\n {2}refresh:[\s\S]*/, ""));
  expect(await renew(edited, {})).toEqual({ texts: edited, next: [] });
});
