import { expect, test } from "vitest";
import { startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";

const PACKAGE = "@ckeditor/ckeditor5-dev-agents";

test("a task and a target that import the other package run, with a provider that only the task knows", async () => {
  const model = await startModel(() => submit({ findings: [{ ruleId: "TYPO", quote: "teh", detail: "Wrong." }] }));
  const repo = await createRepo({
    "ai-tasks/targets/docs.mjs": `import { defineTarget } from "${PACKAGE}";
      export default defineTarget({ tasks: ["spelling"] });`,
    "ai-tasks/tasks/spelling/schema.mjs": `import { findingSchema } from "${PACKAGE}";
      export const outputSchema = findingSchema({ ruleIds: ["TYPO"] });`,
    "ai-tasks/tasks/spelling/index.ts": `import { defineTask } from "${PACKAGE}";
      import { outputSchema } from "./schema.mjs";
      export default defineTask({
        id: "spelling", ruleIds: ["TYPO"], include: ["*.md"],
        agent: { model: { provider: "acme", id: "gpt-4o" }, baseUrl: "${model.url}", apiKey: "the-key-of-acme" },
        judge: async ({ agent, payload }) => (await agent.run({ prompt: payload.content, outputSchema })).output.findings,
      });`,
    "a.md": "Read teh guide.\n",
  });

  const result = await repo.run();

  expect(result).toMatchObject({ code: 0, problems: [], findings: { new: 1 } });
  expect(result.usage.cost).toBeGreaterThan(0);
  expect(model.requests).toMatchObject([
    { path: "/v1/chat/completions", headers: { authorization: "Bearer the-key-of-acme" } },
  ]);
});
