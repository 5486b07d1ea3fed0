import { expect, test } from "vitest";
import { PASSWORD } from "../support/credentials.js";
import { startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { about, spellingTask } from "../support/spelling.js";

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
