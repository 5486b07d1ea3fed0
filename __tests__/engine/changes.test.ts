import { describe, expect, test } from "vitest";
import { call, calls, type Script, startModel, submit } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { afterRun } from "../support/review.js";
import { useForge } from "../support/scene.js";
import { about, codeTask, editor, isSecondLook, spellingTask } from "../support/spelling.js";

const CHANGES = { judges: "changes" };
const section = (number: number) => `## Part ${number}\n\nIntro ${number}.\n\nBody ${number}.\n\nEnd ${number}.\n\n`;
const PAGE = `# Guide\n\n${Array.from({ length: 20 }, (_, index) => section(index)).join("")}`;
const prompts = (result) => result.requests.map(({ prompt }) => prompt);

describe("with judges: changes", () => {
  test("the judge gets the changed passage, its neighbours and its headings", async () => {
    const { repo, run } = await afterRun({ "docs/a.md": PAGE }, CHANGES, editor());
    repo.commit({ "docs/a.md": PAGE.replace("Body 7.", "Read teh body.") });

    const { requests } = await run();

    expect(about(requests[0]).text).toBe(
      "# Guide\n[…]\n## Part 7\n\nIntro 7.\n\nRead teh body.\n\nEnd 7.\n\n## Part 8\n[…]",
    );
    expect(requests).toHaveLength(2);
    expect(repo.read("docs/a.md")).toBe(PAGE.replace("Body 7.", "Read the body."));
  });

  test("an open finding elsewhere stays open while its quote stands", async () => {
    const page = PAGE.replace("Body 1.", "A wierd body.");
    const { repo, run } = await afterRun({ "docs/a.md": page }, { ...CHANGES, writes: [] }, editor());
    repo.commit({ "docs/a.md": `${page}More.\n` });
    const second = await run();
    expect(prompts(second)[0]).not.toContain("wierd");
    expect(second.findings.open).toBe(1);
    repo.commit({ "docs/a.md": `${PAGE}More.\n` });
    expect((await run()).findings.open).toBe(0);
  });

  test("an edit lands in the passage, not on the same words elsewhere", async () => {
    const page = PAGE.replace("Body 1.", "Fill in the form the page shows.");
    const { repo, run, use } = await afterRun({ "docs/a.md": page }, CHANGES, editor());
    repo.commit({ "docs/a.md": page.replace("Body 15.", "Take it form\nthe list.") });
    const findings = [{ ruleId: "TYPO", quote: "form the", replacement: "from the", detail: "Wrong." }];
    use((request) => submit({ findings: isSecondLook(request) ? [] : findings }));
    await run();
    expect(repo.read("docs/a.md")).toBe(page.replace("Body 15.", "Take it from\nthe list."));
  });

  test("an open finding is not closed by the same words in a passage, nor kept open by a part of a word", async () => {
    const page = PAGE.replace("Body 1.", "A wierd body.")
      .replace("Body 2.", "In the theory.")
      .replace("Body 9.", "the the");
    const findings = ["wierd", "the the"].map((quote) => ({ ruleId: "TYPO", quote, fixable: false, detail: "Wrong." }));
    const { repo, run, use } = await afterRun({ "docs/a.md": page }, CHANGES, () => submit({ findings }));
    repo.commit({ "docs/a.md": page.replace("\nthe the\n", "\nthe wierd\n") });
    use(editor());
    await run();
    expect(repo.openFindings().map(({ quote, fix }) => [quote, fix])).toEqual([["wierd", undefined]]);
  });

  test("an edit for which one fix had no room is made by the next", async () => {
    const page = PAGE.replace("Body 1.", "A wierd body.").replace("Body 5.", "Read teh body.");
    const { repo, run } = await afterRun({ "docs/a.md": page }, { ...CHANGES, maxFixLines: 2 }, editor());
    expect(repo.read("docs/a.md")).toMatch(/wierd|teh/);
    repo.commit();
    repo.commit({ "docs/a.md": `${repo.read("docs/a.md")}More.\n` });
    await run();
    expect(repo.read("docs/a.md")).not.toMatch(/wierd|teh/);
  });

  test.each([
    ["has mostly changed", { "docs/a.md": PAGE.replace(/(Intro|Body|End) (?!19)/g, "$1 number ") }],
    ["has a changed task", { ...spellingTask(CHANGES, "spelling", "Look harder."), "docs/a.md": `Hi.\n${PAGE}` }],
  ])("a unit that %s is judged whole", async (_name, files) => {
    const { repo, run } = await afterRun({ "docs/a.md": PAGE }, CHANGES, editor());
    repo.commit(files);
    expect(about((await run()).requests[0]).text).toBe(repo.read("docs/a.md").replace(/\n$/, ""));
  });

  test("a unit whose last commit is gone is judged whole", async () => {
    const { repo, run } = await afterRun({ "docs/a.md": PAGE }, CHANGES, editor());
    repo.write({ "docs/a.md": `${PAGE}More.\n` });
    repo.git("add", "-A");
    repo.git("commit", "-q", "--amend", "-m", "Start again");
    repo.git("reflog", "expire", "--expire=now", "--all");
    repo.git("gc", "-q", "--prune=now");
    expect(prompts(await run())[0]).toContain("Body 3.");
  });

  test("committed text that was not in the working tree when it was judged is judged later", async () => {
    const committed = PAGE.replace("Body 3.", "A wierd body.");
    const { repo, run } = await afterRun({}, CHANGES, editor());
    repo.commit({ "docs/a.md": committed });
    repo.write({ "docs/a.md": PAGE });
    await run();
    repo.write({ "docs/a.md": committed });

    await run();

    expect(repo.read("docs/a.md")).toContain("A weird body.");
  });

  const setScene = useForge();

  test("a shallow clone fetches the commit that it needs", async () => {
    const scene = await setScene({ "docs/a.md": PAGE }, CHANGES, editor());
    await scene.night();
    await scene.commit("main", { "README.md": "Hello.\n" });
    await scene.commit("main", { "docs/a.md": PAGE.replace("Body 7.", "Read teh body.") });

    await scene.night();

    expect(scene.model.requests).toHaveLength(3);
    expect(JSON.stringify(scene.model.requests.slice(1))).not.toContain("Body 3.");
    expect(scene.read("docs/a.md")).toContain("Read the body.");
  });
});

test("a hook reads the files as they were at the last judging", async () => {
  const task = codeTask(`async judge({ previous, unit }) {
    return [{ ruleId: "TYPO", detail: previous ? await previous.read(unit.path) : "none", discriminator: "was" }];
  }`);
  const repo = await createRepo({ ...task, "docs/a.md": "One." });
  await repo.run();
  expect(repo.openFindings()[0].detail).toBe("none");
  repo.commit({ "docs/a.md": "Two." });
  repo.commit({ "docs/a.md": "Three." });
  await repo.run();
  expect(repo.openFindings()[0].detail).toBe("One.");
});

describe("evidence", () => {
  const CODE = `class Pool {}\n${"// filler\n".repeat(40)}const other = 1;\n`;
  const searching: Script = (request) =>
    request.turn === 0 && !isSecondLook(request) && !request.prompt.includes("judged before")
      ? call("grep", { pattern: "class Pool" })
      : editor()(request);

  test("outlasts a second look that uses no tool, and its change is shown as a diff", async () => {
    const { repo, run } = await afterRun({ "docs/a.md": "Use teh Pool.\n", "pool.js": CODE }, CHANGES, searching);
    repo.commit({ "pool.js": `${CODE}// A comment.\n` });
    expect((await run()).requests).toEqual([]);

    repo.commit({ "pool.js": CODE.replace("Pool", "Lake") });
    const renamed = await run();
    expect(prompts(renamed)).toEqual([expect.stringContaining("-class Pool {}\n+class Lake {}")]);

    repo.commit({ "pool.js": CODE.replace("Pool", "Pond") });
    expect(prompts(await run())).toEqual([expect.stringContaining("-class Lake {}\n+class Pond {}")]);
  });

  test("outlasts a fix that was cut short and resumed", async () => {
    const failing: Script = (request) => (isSecondLook(request) ? { status: 400, body: {} } : searching(request));
    const { repo, run, use } = await afterRun({ "docs/a.md": "Use teh Pool.\n", "pool.js": CODE }, {}, failing);
    use(searching);
    expect((await run()).fixes.kept).toBe(1);
    repo.commit({ "pool.js": CODE.replace("Pool", "Lake") });
    expect((await run()).units.judged).toBe(1);
  });

  test("that only payload read is never shown to the model", async () => {
    const task = codeTask(`judges: "changes", agent: { instructions: "Judge." },
      payload: async ({ repo, unit }) => ({ content: await repo.read(unit.path), v: (await repo.read("env"))[0] })`);
    const repo = await createRepo({ ...task, "docs/a.md": PAGE, env: "1\npassword=old\n" });
    const model = await startModel(editor());
    await repo.run({ model });
    repo.commit({ env: "1\npassword=new\n" });
    await repo.run({ model });
    expect(model.requests).toHaveLength(2);
    expect(JSON.stringify(model.requests)).not.toContain("password");
  });

  test("that only the task's own fixes changed makes nothing due", async () => {
    const path = (number: number) => `docs/${number % 24}.md`;
    const pages = Object.fromEntries(Array.from({ length: 24 }, (_, n) => [path(n), `Page ${n} is good.\n`]));
    let judgings = 0;
    const nitPicker: Script = (request) => {
      const number = Number(/\d+/.exec(about(request).unit)?.[0]);
      if (isSecondLook(request)) return submit({ findings: [] });
      if (request.turn === 0)
        return calls(...[1, 2, 3, 4].map((step): [string, unknown] => ["read", { path: path(number + step) }]));
      const nit = { ruleId: "TYPO", quote: "good", replacement: "very good", detail: "Weak." };
      return submit({ findings: judgings++ % 2 ? [nit] : [] });
    };
    const { repo, first, run } = await afterRun(pages, {}, nitPicker);
    expect(first.fixes.kept).toBeGreaterThan(3);
    // The nits are still in the working tree, and then they are committed.
    expect((await run()).requests).toEqual([]);
    repo.commit();
    expect((await run()).requests).toEqual([]);
  });
});
