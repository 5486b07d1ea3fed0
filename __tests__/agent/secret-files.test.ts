import { expect, test } from "vitest";
import { fixesWith } from "../support/commands.js";
import { say, startModel } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { codeTask, judgedUnits, spellingTask } from "../support/spelling.js";

test("secret files, tracked or not, are no units and no tool shows them, unless the task names them", async () => {
  const agent = { fixTools: ["read", "grep", "find", "ls", "edit", "write", "bash"] };
  const repo = await createRepo({
    "docs/a.md": "teh\n",
    "docs/server.key": "PRIVATE\n",
    "docs/named.pem": "NAMED\n",
    ...spellingTask({ include: ["docs/**", "docs/named.pem"], writes: "**", agent }),
  });
  repo.write({ "docs/.env": "PRIVATE\n" });
  const model = await startModel(
    fixesWith(() => [
      ["read", { path: "docs/./.env" }],
      ["grep", { pattern: "PRIV|NAMED", path: "docs" }],
      ["grep", { pattern: "PRIV", path: "docs/server.key" }],
      ["find", { pattern: "docs/*" }],
      ["ls", { path: "docs" }],
      ["bash", { command: "ls -A docs; cat docs/.e* docs/*.key; echo the > docs/a.md" }],
    ]),
  );

  await repo.run({ model, args: ["--sandbox", "none"] });

  expect(new Set(judgedUnits(model.requests))).toEqual(new Set(["docs/a.md", "docs/named.pem"]));
  expect(model.requests.find(({ results }) => results.length > 0)?.results).toEqual([
    expect.stringContaining("may hold secrets"),
    expect.stringMatching(/^docs\/named.pem.*NAMED$/s),
    expect.stringContaining("may hold secrets"),
    "docs/a.md\ndocs/named.pem",
    "a.md\nnamed.pem",
    expect.stringMatching(/^a.md\nnamed.pem\ncat: /),
  ]);
  expect(JSON.stringify(model.requests)).not.toContain("PRIVATE");
  expect(["a.md", ".env", "server.key"].map((name) => repo.read(`docs/${name}`))).toEqual([
    "the\n",
    "PRIVATE\n",
    "PRIVATE\n",
  ]);
});

test("a task's own judge is given a secret file, and cannot send it to a model", async () => {
  const judge = "async judge({ agent, payload }) { await agent.run({ prompt: JSON.stringify(payload) }); return []; }";
  const repo = await createRepo({ "docs/.env": "PRIVATE\n", ...codeTask(`...{ include: ["docs/**"] }, ${judge}`) });
  const model = await startModel(() => say("Fine."));

  const { tasks } = await repo.run({ model });

  expect(tasks[0]?.units).toMatchObject({ inScope: 1, skipped: 1 });
  expect(model.requests).toEqual([]);
});

test("a secret file that `context` or `conventions` only happens to match is not shown", async () => {
  const repo = await createRepo({
    "docs/a.md": "teh\n",
    "style/words.txt": "GLOSSARY\n",
    "style/.env": "PRIVATE\n",
    ...spellingTask({ context: "style/**", conventions: "style/*", agent: { fixTools: ["edit", "bash"] } }),
  });
  const model = await startModel(fixesWith(() => [["edit", { path: "docs/a.md", oldText: "teh", newText: "the" }]]));

  await repo.run({ model, args: ["--sandbox", "none"] });

  expect(model.requests.some(({ tools }) => tools.includes("finish"))).toBe(true);
  expect(model.requests.every(({ system }) => system.includes("GLOSSARY"))).toBe(true);
  expect(JSON.stringify(model.requests)).not.toContain("PRIVATE");
});
