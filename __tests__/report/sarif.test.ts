import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { createRepo } from "../support/repo.js";

const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const errorsIn = (log: unknown) => new Validator(structuredClone(schema), "7").validate(log).errors;

const FILES = {
  "ai-tasks/targets/site.yml": "root: site\ntasks: [broken-links, ideas]\n",
  "ai-tasks/tasks/ideas/index.mjs": `export default {
    id: "ideas", rules: { IDEA: "An idea." },
    scope: () => [{ key: "whole site" }], payload: () => "same",
    judge: () => [{ ruleId: "IDEA", detail: "See [this](https://example.invalid)." }],
  };`,
  "site/é #1.md": "# One\n\n[gone](gone.md) and [moved](Two.md)\n",
  "site/two.md": "# Two\n",
};

test("--sarif holds every open finding, also on an idle run, and is valid SARIF 2.1.0", async () => {
  const repo = await createRepo(FILES);
  await repo.run({ args: ["--sarif", "out/first.sarif"] });
  expect((await repo.run({ args: ["--sarif", "out/idle.sarif"] })).units.judged).toBe(0);
  expect(repo.read("out/idle.sarif")).toBe(repo.read("out/first.sarif"));

  const log = JSON.parse(repo.read("out/idle.sarif"));
  expect(errorsIn(log)).toEqual([]);
  expect(errorsIn({ ...log, runs: [{ ...log.runs[0], results: [{ level: "loud" }] }] })).not.toEqual([]);
  const [links, ideas] = log.runs;
  const open = JSON.parse(repo.read("site/.ai-tasks/broken-links/open.json")).find(({ fix }) => !fix);
  expect(links.results).toMatchObject([
    {
      ruleId: open.ruleId,
      partialFingerprints: { primaryLocationLineHash: open.id },
      locations: [
        { physicalLocation: { artifactLocation: { uri: "site/%C3%A9%20%231.md" }, region: { startLine: 3 } } },
      ],
    },
  ]);
  expect(ideas.tool.driver.rules).toEqual([{ id: "IDEA", shortDescription: { text: "An idea." } }]);
  expect(ideas.results[0].locations[0].logicalLocations).toEqual([{ name: "whole site" }]);
  expect(ideas.results[0].message.text).not.toContain("](");
  expect(ideas.automationDetails.id).not.toBe(links.automationDetails.id);
});

test("a task that fails has no run, so that its alerts stay open, and a dry run writes no file", async () => {
  const repo = await createRepo({ ...FILES, "ai-tasks/tasks/ideas/index.mjs": "export default {" });
  await repo.run({ args: ["--sarif", "out.sarif", "--dry-run"] });
  expect(repo.exists("out.sarif")).toBe(false);
  await repo.action({ sarif: "out.sarif", publish: "false" });
  expect(JSON.parse(repo.read("out.sarif")).runs).toMatchObject([
    { automationDetails: { id: "ai-tasks/broken-links/site/" } },
  ]);
});

test("a SARIF file that cannot be written fails the run, which keeps its work", async () => {
  const repo = await createRepo(FILES);
  expect(await repo.run({ args: ["--sarif", "site"] })).toMatchObject({
    code: 1,
    fixes: { kept: 1 },
    problems: [expect.stringContaining("site could not be written")],
  });
});

test("when a unit fails, the file holds the others' findings, and always has a run", async () => {
  const task = (judge: string) => ({
    "ai-tasks/tasks/ideas/index.mjs": `export default { id: "ideas", ruleIds: ["IDEA"], include: ["*.txt"], judge: ${judge} };`,
  });
  const repo = await createRepo({
    ...task(`({ payload }) => {
      if (payload.content === "bad") throw new Error("No.");
      return payload.content === "idea" ? [{ ruleId: "IDEA", detail: "An idea." }] : [];
    }`),
    "a.txt": "bad",
    "b.txt": "idea",
  });
  const runsOfFailedRun = async () => {
    expect((await repo.run({ args: ["--sarif", "out.sarif"] })).code).toBe(1);
    const log = JSON.parse(repo.read("out.sarif"));
    expect(errorsIn(log)).toEqual([]);
    return log.runs.map(({ automationDetails, results }) => [automationDetails.id, results.length]);
  };

  expect(await runsOfFailedRun()).toEqual([["ai-tasks/ideas/repository/", 1]]);
  await repo.commit({ "b.txt": "fine" });
  expect(await runsOfFailedRun()).toEqual([["ai-tasks/ideas/repository/", 0]]);
  await repo.commit(task("{ {"));
  expect(await runsOfFailedRun()).toEqual([["ai-tasks/", 0]]);
});

test("the manual's upload step also runs after a step that failed", () => {
  const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
  const steps = pages.flatMap((name) => readFileSync(`docs/${name}`, "utf8").match(/upload-sarif@.*\n.*/g) ?? []);

  expect(steps).not.toEqual([]);
  for (const step of steps) expect(step).toContain("if: ${{ !cancelled()");
});
