import { expect, test } from "vitest";
import { BRANCH } from "../../support/hosted.js";
import { type Scene, useForge } from "../../support/scene.js";

const stage = useForge();

/** For each of the branch's commits, oldest first: V if GitHub has signed it. */
const signatures = (scene: Scene) =>
  scene
    .log("%H")
    .map((id) => (scene.hosted.isVerified(id) ? "V" : "-"))
    .join("");

test("where the base requires signatures, GitHub signs every commit of ours, also a merge, and none of a person's", async () => {
  const scene = await stage();
  scene.hosted.switches.needSignatures = ["main"];
  expect(await scene.night()).toMatchObject({ notes: [], fixes: { kept: 2 } });
  expect([signatures(scene), scene.read("docs/a.md")]).toEqual(["VVV", "Read the guide."]);

  await scene.commit(BRANCH, { "NOTES.md": "By hand.\n" });
  const byHand = scene.tip();
  await scene.commit("main", { "docs/c.md": "It occured.\n" });
  await scene.night();

  expect(signatures(scene)).toBe("VVV-VVV");
  expect(scene.log("%H")[3]).toBe(byHand);
  expect(scene.log("%P")[4]).toBe(`${byHand} ${scene.tip("main")}`);
  expect(scene.tip(`refs/${BRANCH}/unsigned`)).toBe("");

  // After a rewrite of the base, the person's commit has to be made again.
  await scene.person("main", (repo) => repo.git("commit", "--amend", "-m", "Reworded"));
  expect((await scene.night()).notes).toEqual([expect.stringContaining("1 commit of a person")]);
  const unsigned = scene.log("%H %an").filter((row) => !scene.hosted.isVerified(row.slice(0, 40)));
  expect(unsigned.map((row) => row.slice(41))).toEqual([scene.git("log", "-1", "--format=%an", byHand)]);
  expect(scene.changed()).toEqual(["NOTES.md", "docs/a.md", "docs/b.md", "docs/c.md"]);
});

test("the setting signs our earlier commits too, and a job that lacks it keeps the branch signed", async () => {
  const scene = await stage();
  await scene.night({ args: ["--unit", "docs/a.md"] });
  expect(signatures(scene)).toBe("--");

  await scene.night({ args: ["--sign-commits"] });
  expect(signatures(scene)).toMatch(/^V{3,}$/);

  await scene.command(1, `/dismiss ${scene.idOf("teh")}`);
  expect([signatures(scene), scene.changed()]).toEqual([expect.stringMatching(/^V+$/), ["docs/b.md"]]);
  scene.hosted.requests.length = 0;
  await scene.night({ args: ["--sign-commits"] });
  expect(scene.hosted.requests.filter((request) => /rules|commits/.test(request))).toEqual([]);
});

test("a token that gets no signature fails a run that asks for one, and else gives a note", async () => {
  const scene = await stage();
  Object.assign(scene.hosted.switches, { signs: false, needSignatures: [BRANCH] });
  const withVariable = (value: string) => scene.attempt({ env: { AI_TASKS_SIGN_COMMITS: value } });
  expect((await withVariable("yes")).problems).toEqual([
    expect.stringContaining("AI_TASKS_SIGN_COMMITS must be true or"),
  ]);
  expect((await withVariable("true")).problems).toEqual([expect.stringContaining("not for a personal one")]);
  expect(scene.tip()).toBe("");

  expect(await scene.night()).toMatchObject({ judged: [], notes: [expect.stringContaining("block the merge")] });
  expect(signatures(scene)).toBe("---");
});
