import { expect, test } from "vitest";
import { filesBelow, shallowClone } from "../../support/checkouts.js";
import { createRepo, type Repo } from "../../support/repo.js";
import { codeTask } from "../../support/spelling.js";

/** A task whose one finding holds what an expression gives. */
const telling = (expression: string) =>
  codeTask(`async judge({ history, previous }) {
    const summarise = (commits) => commits?.map(({ subject, changes }) => [subject, ...changes.map(({ path }) => path)]);
    return [{ ruleId: "TYPO", detail: JSON.stringify(${expression}), discriminator: "told" }];
  }`);

async function told(repo: Repo) {
  expect((await repo.run()).problems).toEqual([]);
  return JSON.parse(repo.openFindings()[0].detail);
}

test("a shallow clone gets the commits since the last judging, with a merge as one, and stays as it is", async () => {
  const task = telling("(previous && summarise(await history.since(previous.commit))) ?? null");
  const origin = await createRepo({ ...task, "docs/a.md": "One." });
  await origin.run();
  origin.commit({}, "Keep the state");
  origin.git("switch", "-qc", "side");
  origin.commit({ "x.js": "1" });
  origin.commit({ "y.js": "2" });
  origin.git("switch", "-q", "main");
  origin.commit({ "docs/a.md": "Two." }, "Reword");
  origin.git("merge", "-q", "-m", "Merge side", "side");
  const { clone } = shallowClone(origin);
  const before = filesBelow(`${clone.path}/.git`, /^ai-tasks/);

  expect(await told(clone)).toEqual([["Merge side", "x.js", "y.js"], ["Reword", "docs/a.md"], ["Keep the state"]]);
  expect(filesBelow(`${clone.path}/.git`, /^ai-tasks/)).toEqual(before);
});

test("old and uncommitted texts come from one fetch, and what is not text is left out", async () => {
  const task = telling(`await (async () => {
    const { commits } = await history.latest(2);
    const changes = [...(await history.uncommitted()), ...commits.flatMap(({ changes }) => changes)];
    const texts = await history.read(changes.flatMap(({ before, after }) => [before, after]).filter(Boolean));
    return changes.map(({ path, before, after }) => [path, texts.get(before), texts.get(after)]);
  })()`);
  const origin = await createRepo({ ...task, "docs/a.md": "One.", "logo.png": Buffer.from([0, 1]) });
  origin.commit({ "docs/a.md": "Two.", "logo.png": null });
  origin.commit({ "docs/a.md": "Three." });
  const { clone, fetches } = shallowClone(origin);
  clone.write({ "docs/a.md": "Four." });

  expect(await told(clone)).toEqual([
    ["docs/a.md", "Three.", "Four."],
    ["docs/a.md", "Two.", "Three."],
    ["docs/a.md", "One.", "Two."],
    ["logo.png", null, null],
  ]);
  // One for the commits, and one for their texts.
  expect(fetches()).toBe(2);
});

test("with no origin to reach, a hook gets the commits that are there, and is told so", async () => {
  const task = telling("await history.latest(9).then(({ commits, fetchFailed }) => [summarise(commits), fetchFailed])");
  const origin = await createRepo({ ...task, "docs/a.md": "One." });
  origin.commit({ "docs/a.md": "Two." });
  const { clone } = shallowClone(origin);
  clone.commit({ "b.js": "1" }, "Not pushed");
  clone.git("remote", "set-url", "origin", `${origin.path}/gone`);

  expect(await told(clone)).toEqual([[["Not pushed", "b.js"]], true]);
});
