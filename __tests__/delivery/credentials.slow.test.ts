import { join } from "node:path";
import { expect, test } from "vitest";
import { PASSWORD, TOKEN } from "../support/credentials.js";
import { runnerClone } from "../support/hosted.js";
import { type Script, startModel, submit } from "../support/model.js";
import { createRepo, filesIn, scratchFolder } from "../support/repo.js";
import { idOf } from "../support/review.js";
import { STATE, useForge } from "../support/scene.js";
import { about, editor, spellingTask } from "../support/spelling.js";

const LOGIN = `postgres://app:${PASSWORD}@db/shop`;
const PAGE = `Send teh ${TOKEN} along.\n\nConnect to ${LOGIN} now.\n`;
const FIXED = PAGE.replace("teh", "the");
const TYPO = { ruleId: "TYPO", quote: `teh ${TOKEN}`, replacement: `the ${TOKEN}`, detail: `A typo at ${TOKEN}.` };
const LEAK = { ruleId: "TYPO", quote: LOGIN, replacement: "$DATABASE", detail: `${PASSWORD} is written out.` };
const ANY_CREDENTIAL = new RegExp(`${PASSWORD}|${TOKEN.slice(4)}`);

const judge: Script = (request) =>
  submit({ findings: [TYPO, LEAK].filter(({ quote }) => about(request).text.includes(quote)) });

const sceneWith = useForge();

test("a local run stores and shows no credential, and its fix and decisions work as any other", async () => {
  const repo = await createRepo({ "docs/a.md": PAGE, ...spellingTask({ repairs: 0 }) });
  const model = await startModel(judge);
  const saved = scratchFolder();
  const args = ["--transcripts", saved, "--sarif", join(saved, "found.sarif")];

  const first = await repo.run({ model, args });

  expect(repo.read("docs/a.md")).toBe(FIXED);
  const ids = [idOf("docs/a.md", TYPO.quote), idOf("docs/a.md", LEAK.quote)];
  expect(repo.openFindings().map(({ id }: { id: string }) => id)).toEqual(expect.arrayContaining(ids));
  expect(repo.read(`${STATE}/open.json`)).toContain("removes a credential");
  const stored = () => [filesIn(saved), filesIn(join(repo.path, STATE))];
  expect(JSON.stringify([first, stored()])).not.toMatch(ANY_CREDENTIAL);

  const rejected = await repo.cli(["reject", ...ids, "--reason", `We revoked ${TOKEN}.`]);
  expect(repo.read("docs/a.md")).toBe(PAGE);
  repo.commit({ "docs/a.md": `New.\n${PAGE}` });
  const second = await repo.run({ model });

  expect(second.tasks[0]?.findings).toMatchObject({ rejected: 2, open: 0 });
  expect(repo.read("docs/a.md")).toBe(`New.\n${PAGE}`);
  expect(JSON.stringify([rejected, second, stored()])).not.toMatch(ANY_CREDENTIAL);
});

test("an outcome and a pull request hold no credential, and the branch has the file whole", async () => {
  const scene = await sceneWith({ "docs/a.md": PAGE }, { repairs: 0 }, judge);
  const outcome = scratchFolder();

  await (await runnerClone(scene.hosted)).action({ outcome }, { model: scene.model });
  expect(JSON.stringify(filesIn(outcome))).toContain("Send the");
  const published = await (await runnerClone(scene.hosted)).action({ command: "publish", outcome });

  expect(published.result).toMatchObject({ ok: true });
  expect(`${scene.read("docs/a.md")}\n`).toBe(FIXED);
  const body = await scene.body();
  await scene.command(1, `/reject ${idOf("docs/a.md", TYPO.quote)} ${TOKEN} is revoked`);

  expect(`${scene.read("docs/a.md")}\n`).toBe(PAGE);
  const history = scene.git("log", "--all", "-p", "--", ".ai-tasks");
  expect(JSON.stringify([filesIn(outcome), body, await scene.body(), history])).not.toMatch(ANY_CREDENTIAL);
});

test("an edit that waited for a place is made with the file's credential, and is stored without it", async () => {
  const page = `A wierd start.\n\n${PAGE}`;
  const script = editor({ wierd: "weird", [TYPO.quote]: TYPO.replacement });
  const scene = await sceneWith({ "docs/a.md": page }, { maxPending: 1 }, script);
  await scene.night();
  expect(await scene.body()).toContain("1 more finding waits");

  await scene.hosted.merge(1, "squash");
  await scene.night();

  expect(`${scene.read("docs/a.md")}\n`).toBe(`A weird start.\n\n${FIXED}`);
  expect(scene.git("log", "--all", "-p", "--", ".ai-tasks")).not.toMatch(ANY_CREDENTIAL);
});

test("refresh makes an edit again beside a credential, and stores none", async () => {
  const scene = await sceneWith({ "docs/a.md": `Send teh ${TOKEN} along.\n` }, {}, judge);
  await scene.night();
  await scene.commit("main", { "docs/a.md": `Post teh ${TOKEN} today.\n` });

  const { result } = await (await runnerClone(scene.hosted)).action({ command: "refresh", base: "main" });

  expect(result).toMatchObject({ ok: true });
  expect(scene.read("docs/a.md")).toBe(`Post the ${TOKEN} today.`);
  const history = scene.git("log", "--all", "-p", "--", ".ai-tasks");
  expect(JSON.stringify([result, await scene.body(), history])).not.toMatch(ANY_CREDENTIAL);
});
