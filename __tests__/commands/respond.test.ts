import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { startFakeGitHub } from "../support/fake-github.js";
import { git } from "../support/forge-git.js";
import { BRANCH, night, personClone, remoteGit } from "../support/hosted.js";
import { startModel } from "../support/model.js";
import { Repo, scratchFolder } from "../support/repo.js";
import { answers, idOf, respondTo, STATE } from "../support/review.js";
import { about, proofreader, spellingTask } from "../support/spelling.js";

let forge: Awaited<ReturnType<typeof startFakeGitHub>>;
beforeAll(async () => {
  forge = await startFakeGitHub();
});
afterAll(() => forge.stop());

const [A, B] = ["docs/a.md", "docs/b.md"];
const PAGES = { [A]: "Read teh guide.\nIt is wierd.\n\nEnd.\n", [B]: "It occured.\n" };
const [TEH, WIERD, OCCURED] = [idOf(A, "teh"), idOf(A, "wierd"), idOf(B, "occured")];

/** A pull request with three fixed findings, on which wanda may give commands. */
async function underReview(script = proofreader()) {
  const hosted = await forge.createRepository({ ...spellingTask(), ...PAGES });
  await hosted.addUser("wanda", "write");
  const model = await startModel(script);
  expect(await night(hosted, { model })).toMatchObject({ problems: [], pullRequest: { number: 1 } });
  const read = (path: string) => `${git(hosted.folder, "show", `${BRANCH}:${path}`)}\n`;
  return {
    hosted,
    model,
    read,
    tip: () => git(hosted.folder, "rev-parse", BRANCH),
    ids: () =>
      JSON.parse(read(`${STATE}/open.json`))
        .map(({ id }) => id)
        .sort(),
    command: async (body: string, number = 1) =>
      respondTo(hosted, { id: await hosted.comment(number, "wanda", body), number }),
  };
}

test("one event has every waiting command carried out once, in order, with the body and the report up to date", async () => {
  const { hosted, model, read, tip, ids } = await underReview();
  await hosted.comment(
    1,
    "wanda",
    `/dismiss ${WIERD}\r\n\r\n/reject ${TEH} "Teh" is a name,\r\nand it's @example-user's.\r\n`,
  );
  await hosted.comment(1, "wanda", "Thanks, see /docs.");
  await hosted.comment(1, "wanda", `/dismiss ${OCCURED}`);
  const id = await hosted.comment(1, "wanda", `/redo ${OCCURED} Mind the tense.`);

  expect(await respondTo(hosted, { id })).toMatchObject({ code: 0, result: { ok: true } });

  expect([read(A), read(B), ids()]).toEqual([PAGES[A], PAGES[B], []]);
  expect(parse(read(`${STATE}/decisions/${TEH}.yml`)).reason).toBe(`"Teh" is a name,\nand it's @example-user's.`);
  expect(await answers(hosted)).toEqual([
    `- Dismissed \`${WIERD}\` in \`${A}\`, and took back its fix.\n- Rejected \`${TEH}\` in \`${A}\`, and took back its fix.`,
    `Dismissed \`${OCCURED}\` in \`${B}\`, and took back its fix.`,
    `Asked the next run to redo \`${OCCURED}\` in \`${B}\`.`,
  ]);
  expect(`${(await hosted.pullRequests())[0].body}${read(`${STATE}/report.md`)}`).not.toMatch(
    new RegExp(`${TEH}|${WIERD}|${OCCURED}`),
  );

  await hosted.editComment(1, `/dismiss ${WIERD}\n\n/reject ${TEH} Another reason.`);
  const before = [tip(), await hosted.comments(1)];
  await respondTo(hosted, { id: 1, action: "edited" });
  await respondTo(hosted, { id });
  expect([tip(), await hosted.comments(1)]).toEqual(before);

  model.requests.length = 0;
  await night(hosted, { model });
  expect(new Set(model.requests.map((request) => about(request).unit))).toEqual(new Set([B]));
  expect(JSON.stringify(model.requests)).toContain("Mind the tense.");
  expect([read(A), ids()]).toEqual([PAGES[A], [OCCURED]]);
});

test("only write access counts, and a stranger who types our marker does not silence the answer", async () => {
  const { hosted, ids, tip, command } = await underReview();
  await hosted.addUser("rita", "read");
  const before = tip();
  const refused = await respondTo(hosted, { id: await hosted.comment(1, "rita", `/dismiss ${TEH}\n/dismis`) });
  expect(refused.summary).toContain("No command was carried out. Commands need write access");
  expect([tip(), (await hosted.comments(1)).length]).toEqual([before, 1]);

  await hosted.comment(1, "some-app", `/dismiss ${WIERD}`);
  hosted.fail("GET /collaborators/some-app/permission", { status: 404, message: "Not Found", times: 9 });
  await hosted.comment(1, "rita", "<!-- ai-tasks:reply comment-4 -->\nNothing to see.");
  expect((await command(`/dismiss ${OCCURED}`)).code).toBe(0);

  expect(ids()).toEqual([TEH, WIERD].sort());
  expect((await hosted.comments(1)).slice(3)).toMatchObject([
    { id: 4, author: "wanda" },
    { body: expect.stringContaining("Dismissed") },
  ]);
});

test("a mistyped command gets help, quoted ones get nothing, and we never answer ourselves", async () => {
  const { hosted, tip, command } = await underReview();
  const before = tip();
  await hosted.comment(1, "wanda", `> /dismiss ${TEH}\n\n\`\`\`\n/dismiss ${TEH}\n\`\`\`\n<!--\n/dismiss ${TEH}\n-->`);
  await command(`/rejcet ${TEH} No.\n/reject ${TEH}\n/dismiss ${TEH} 0123456789ab\n/redo`);

  const [answer, ...more] = await answers(hosted);
  expect(answer.split("\n").slice(0, 4)).toEqual([
    "- There is no command `/rejcet`.",
    "- Nothing was done for `/reject`. `/reject` needs a reason, which later runs learn from.",
    "- Nothing was done for `/dismiss`. No finding has the id `0123456789ab`. It may have closed since.",
    "- Nothing was done for `/redo`. It names no finding.",
  ]);
  expect(answer).toContain("`/reject <id> <reason>`");

  await respondTo(hosted, { id: 3 });
  expect([more, tip(), (await hosted.comments(1)).length]).toEqual([[], before, 3]);
});

test("on a line of the diff the id may be left out, and a line with no finding answers no other", async () => {
  const { hosted, read, ids } = await underReview();
  await hosted.commentOnLine(1, "wanda", { path: A, line: 2, body: `/reject ${B} spells it so too.` });
  await hosted.commentOnLine(1, "wanda", { path: A, line: 2, body: "/dismiss" });
  const id = await hosted.commentOnLine(1, "wanda", { path: B, line: 1, side: "old", body: "/dismiss" });

  await respondTo(hosted, { id, onLine: true });

  expect([read(A), read(B), ids()]).toEqual(["Read the guide.\nIt is wierd.\n\nEnd.\n", PAGES[B], [TEH]]);
  expect((await answers(hosted))[1]).toContain(`No finding is on that line, so give an id. The file has \`${TEH}\`.`);
});

test("where the forge will not say who can write, one comment names the maintainers input, which then decides", async () => {
  const { hosted, ids } = await underReview();
  const inputs = { "github-token": hosted.writeOnlyToken };
  await hosted.comment(1, "rita", `/dismiss ${WIERD}`);
  const id = await hosted.comment(1, "wanda", `/dismiss ${TEH}`);
  for (const _ of [1, 2]) await respondTo(hosted, { id, inputs });
  expect((await hosted.comments(1)).slice(2)).toMatchObject([{ body: expect.stringContaining("`maintainers` input") }]);

  for (const _ of [1, 2]) await respondTo(hosted, { id, inputs: { ...inputs, maintainers: "otto @Wanda" } });
  expect([ids(), (await answers(hosted)).length]).toEqual([[WIERD, OCCURED].sort(), 1]);
});

test("respond runs no task code, and leaves a fork's pull request with our branch's name alone", async () => {
  const { hosted, tip, ids, command } = await underReview();
  const sign = join(scratchFolder(), "ran");
  const task = `import { writeFileSync } from "node:fs";\nwriteFileSync(${JSON.stringify(sign)}, "");\n`;
  await hosted.push("main", { "ai-tasks/tasks/other/index.js": task, "ai-tasks/targets/repository.js": task });
  const fork = await hosted.openFromFork("rita", BRANCH, { [A]: "Theirs.\n" });
  const before = tip();

  expect((await command("/dismiss all", fork)).result).toMatchObject({ ok: true, tasks: [] });
  expect([tip(), await answers(hosted, fork)]).toEqual([before, []]);

  await command("/dismiss all");
  expect([ids(), existsSync(sign)]).toEqual([[], false]);
});

test("a rejection after the merge takes the fix back in a new pull request, and the old one then points there", async () => {
  const { hosted, model, read, command } = await underReview();
  await hosted.merge(1, "squash", { deleteBranch: true });

  await command(`/reject ${TEH} A name.`);

  expect(await hosted.pullRequests()).toMatchObject([{ state: "merged" }, { state: "open" }]);
  expect([read(A), read(B)]).toEqual(["Read teh guide.\nIt is weird.\n\nEnd.\n", "It occurred.\n"]);
  await command(`/dismiss ${WIERD}`);
  expect(await answers(hosted)).toEqual([
    expect.stringContaining("goes into the next one"),
    expect.stringContaining("a newer pull request"),
  ]);
  expect(await night(hosted, { model })).toMatchObject({ problems: [], usage: { requests: 0 } });
  expect(read(A)).toContain("teh guide.\nIt is weird");
  await command(`/dismiss ${WIERD}`, 2);
  expect([read(A), read(B)]).toEqual([PAGES[A], "It occurred.\n"]);
});

test("a change that a person has made on the base as well is not taken back", async () => {
  const { hosted, read, ids, command } = await underReview();
  await hosted.push("main", { [B]: "It occurred.\n" });
  await command("/dismiss all");
  expect([read(A), read(B), ids()]).toEqual([PAGES[A], "It occurred.\n", []]);
  expect(await answers(hosted)).toEqual([expect.stringContaining("has the same change")]);
});

test("commands on a closed pull request are carried into the next one", async () => {
  const { hosted, model, read, ids, command } = await underReview();
  await hosted.close(1, { deleteBranch: true });
  await command(`/reject ${TEH} A name.\n/redo ${B}`);
  expect(await hosted.pullRequests()).toHaveLength(1);

  await night(hosted, { model });

  expect([read(A), ids(), (await answers(hosted)).length]).toEqual([PAGES[A], [OCCURED], 1]);
  expect(read(`${STATE}/decisions/${TEH}.yml`)).toContain("A name.");
});

test("a command that has to wait for a conflict says so, and is carried out once that is resolved", async () => {
  const { hosted, model, ids, command } = await underReview();
  await hosted.push(BRANCH, { "notes.txt": "Mine.\n" });
  await hosted.push("main", { "notes.txt": "Theirs.\n" });
  await command(`/dismiss ${TEH}`);
  expect((await hosted.comments(1)).at(-1).body).toMatch(/That is not done yet\..*notes\.txt/);

  await hosted.push("main", { "notes.txt": "Mine.\n" });
  await night(hosted, { model });
  expect([ids(), await answers(hosted)]).toEqual([[WIERD, OCCURED].sort(), [expect.stringContaining("Dismissed")]]);
});

test("`all`, typed while a run is judging, leaves out what that run finds", async () => {
  let meanwhile: (() => Promise<unknown>) | undefined;
  const { hosted, model, ids } = await underReview(async (request) => {
    await meanwhile?.();
    meanwhile = undefined;
    return proofreader()(request);
  });
  await hosted.push("main", { "docs/c.md": "Keep them seperate.\n" });
  meanwhile = () => hosted.comment(1, "wanda", "/dismiss all");

  await night(hosted, { model });

  expect(ids()).toEqual([idOf("docs/c.md", "seperate")]);
});

test("the command line works on the report branch, shallow or rebased, and the next night accepts the result", async () => {
  const { hosted, model, read } = await underReview();
  const shallow = new Repo(scratchFolder());
  await remoteGit(shallow, "clone", "-q", "--depth=1", "--branch", BRANCH, hosted.authUrl, ".");
  shallow.git("checkout", "-q", "--no-track", "-b", "review");
  expect((await shallow.cli(["dismiss", "all"])).code).toBe(0);
  expect([shallow.read(A), shallow.read(B)]).toEqual([PAGES[A], PAGES[B]]);

  await hosted.push("main", { [A]: PAGES[A].replace("End.", "The end.") });
  const rebased = await personClone(hosted, BRANCH);
  rebased.git("rebase", "-q", "origin/main");
  expect((await rebased.cli(["reject", TEH, "--reason", "A name."])).code).toBe(0);
  rebased.commit();
  await remoteGit(rebased, "push", "-q", "--force");

  expect(await night(hosted, { model })).toMatchObject({ problems: [], findings: { new: 0 } });
  expect(read(A)).toBe("Read teh guide.\nIt is weird.\n\nThe end.\n");
  const { body } = (await hosted.pullRequests())[0];
  expect([body.includes(TEH), body.includes(WIERD)]).toEqual([false, true]);
});
