import { expect, test } from "vitest";
import { OTHER_TOKEN, PASSWORD, TOKEN } from "../support/credentials.js";
import { say, startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { about, codeTask, spellingTask } from "../support/spelling.js";

test("a finding that is kept from a refused result writes no stars in place of the file's credential", async () => {
  const page = `password: "${PASSWORD}"\n\nType teh value.\n`;
  const repo = await createRepo({ "docs/a.md": page, ...spellingTask() });
  const sound = { ruleId: "TYPO", quote: "teh value", replacement: `the value ${PASSWORD}`, detail: "A typo." };
  const unsound = { ...sound, quote: "not there" };
  const model = await startModel((request) =>
    submit({ findings: request.turn === 0 && about(request).text.includes("teh") ? [sound, unsound] : [] }),
  );

  await repo.run({ model });

  expect(repo.read("docs/a.md")).toBe(page.replace(sound.quote, sound.replacement));
});

test("bookkeeping keeps its own credentials, and gains none from what a model said", async () => {
  const hooks = `...{ bookkeeping: "notes.md" }, judge: () => [],
    async conclude({ repo, agent }) {
      const { text } = await agent.run({ prompt: "What is left?" });
      await repo.write("notes.md", (await repo.read("notes.md")) + text);
    }`;
  const repo = await createRepo({ "docs/a.md": "Fine.\n", "notes.md": `${TOKEN}\n`, ...codeTask(hooks) });

  await repo.run({ model: await startModel(() => say(`Revoke ${OTHER_TOKEN}.`)) });

  expect(repo.read("notes.md")).toBe(`${TOKEN}\nRevoke ***.`);
});
