import { afterAll, beforeAll, expect, test } from "vitest";
import { startFakeGitHub } from "./support/fake-github.js";
import { BRANCH, night, personClone } from "./support/hosted.js";
import { startModel } from "./support/model.js";
import { proofreader, spellingTask } from "./support/spelling.js";

let forge: Awaited<ReturnType<typeof startFakeGitHub>>;
beforeAll(async () => {
  forge = await startFakeGitHub();
});
afterAll(() => forge.stop());

test("a second night from a fresh shallow clone merges the base in and continues the same pull request", async () => {
  const hosted = await forge.createRepository({
    ...spellingTask(),
    "docs/a.md": "Read teh guide.\n",
    "docs/b.md": "Fine.\n",
  });
  const model = await startModel(proofreader());
  expect(await night(hosted, { model })).toMatchObject({
    problems: [],
    fixes: { kept: 1 },
    pullRequest: { number: 1 },
  });

  await hosted.push("main", { "docs/b.md": "A wierd page.\n" });
  expect(await night(hosted, { model })).toMatchObject({
    problems: [],
    units: { judged: 1 },
    pullRequest: { number: 1 },
  });

  const branch = await personClone(hosted, BRANCH);
  expect([branch.read("docs/a.md"), branch.read("docs/b.md")]).toEqual(["Read the guide.\n", "A weird page.\n"]);
  expect(await hosted.pullRequests()).toHaveLength(1);
});
