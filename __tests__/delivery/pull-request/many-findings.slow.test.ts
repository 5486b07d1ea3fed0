import { expect, test } from "vitest";
import { runnerClone } from "../../support/hosted.js";
import { calls, type Script, say } from "../../support/model.js";
import { scratchFolder } from "../../support/repo.js";
import { useForge } from "../../support/scene.js";
import { about, isSecondLook, judgedUnits, proofreader, TYPOS } from "../../support/spelling.js";

const stage = useForge();

const BRANCH = "ai-tasks/broken-links/repository/main";
const STATE = ".ai-tasks/broken-links";
const TARGET = "ai-tasks/targets/repository.yml";

const deadLinks = (page: string, count: number) =>
  Array.from({ length: count }, (_, at) => `See [this](gone/${page}-${at}.md).\n\n`).join("");
const pages = (folder: string, count: number, links: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/p${at}.md`, deadLinks(`p${at}`, links)]));

async function withLinks(files: Record<string, string>) {
  const scene = await stage({ [TARGET]: "tasks:\n  broken-links: {}\n", "guide/Setup.md": "# Setup\n", ...files });
  return { scene, findings: () => scene.findings(BRANCH, STATE) };
}

test("a first night with 5,000 findings lists 50, the repairable one among them, and the next night is idle", async () => {
  const { scene, findings } = await withLinks({
    ...pages("docs", 100, 20),
    "long.md": deadLinks("long", 2999),
    "z.md": "[Setup](guide/setup.md)\n",
  });
  await scene.night();
  expect(findings()).toHaveLength(50);
  expect(scene.changed(BRANCH)).toEqual(["z.md"]);
  expect(await scene.body()).toContain("4,950 more findings wait");
  const refs = scene.git("for-each-ref");
  expect((await scene.night()).units).toMatchObject({ changed: 0 });
  expect(scene.git("for-each-ref")).toBe(refs);

  await scene.command(1, "/mute docs/** They are archived.");
  expect(await scene.body()).toContain("2,999 more findings wait");
  await scene.night();
  expect(findings().filter(({ unit }) => unit === "long.md")).toHaveLength(49);
});

test("with 60 open findings, a link that breaks is repaired, and a new fault is listed", async () => {
  const { scene, findings } = await withLinks({ ...pages("docs", 6, 10), "index.md": "[Setup](guide/Setup.md)\n" });
  await scene.night();
  await scene.commit("main", {
    "guide/Setup.md": null,
    "guide/setup.md": "# Setup\n",
    "docs/p5.md": deadLinks("p5", 10) + deadLinks("new", 1),
  });
  await scene.night();
  expect(scene.read("index.md", BRANCH)).toBe("[Setup](guide/setup.md)");
  expect(findings()).toHaveLength(50);
  expect(await scene.body()).toContain("gone/new-0.md");
  expect(await scene.body()).toContain("12 more findings wait");
});

test("when a folder with 60 of 61 findings is excluded, the body and the branch both have 1", async () => {
  const { scene, findings } = await withLinks({ ...pages("archive", 6, 10), ...pages("docs", 1, 1) });
  await scene.night();
  await scene.commit("main", { [TARGET]: "tasks:\n  broken-links:\n    exclude: [archive/**]\n" });
  await scene.night();
  expect(findings()).toMatchObject([{ unit: "docs/p0.md" }]);
  expect(await scene.body()).toContain("Needs a person (1)");
  expect(await scene.body()).not.toContain("wait");
});

test("an excluded page leaves the branch even if nothing is new, and a mute outlives a closing", async () => {
  const { scene, findings } = await withLinks({ ...pages("archive", 1, 2), ...pages("docs", 2, 1) });
  await scene.night();
  await scene.commit("main", { [TARGET]: "tasks:\n  broken-links:\n    exclude: [archive/**]\n" });
  await scene.night();
  expect(findings()).toHaveLength(2);

  await scene.command(1, "/mute BROKEN_LINK docs/** They are made by the build.");
  await scene.hosted.close(1);
  await scene.commit("main", { "docs/new.md": deadLinks("new", 1), "other.md": deadLinks("other", 1) });
  await scene.night();
  expect(findings()).toMatchObject([{ unit: "other.md" }]);
});

test("two shards share the places", async () => {
  const { scene, findings } = await withLinks(pages("docs", 20, 10));
  const outcome = scratchFolder();
  for (const shard of ["1/2", "2/2"]) await scene.night({ args: ["--shard", shard, "--outcome", outcome] });
  expect(await (await runnerClone(scene.hosted)).cli(["publish", "--outcome", outcome])).toMatchObject({ code: 0 });
  expect(findings()).toHaveLength(50);
  expect(await scene.body()).toContain("150 more findings wait");
});

test("a linter's warnings are fixed only as far as there is room, and no fix is asked for twice", async () => {
  const lines = ["kept", "kept too", "wrod 1", "wrod 2", "wrod 3", "wrod 4"];
  const linter = { command: "grep -HnE 'kept|wrod' docs/a.md | sed -E 's/^([^:]*:[0-9]+):/\\1: /'", format: "lines" };
  const script: Script = (request) => {
    const edits = about(request)
      .quotes.filter((quote) => quote.includes("wrod"))
      .map((oldText): [string, unknown] => [
        "edit",
        { path: "docs/a.md", oldText, newText: oldText.replace("ro", "or") },
      ]);
    return request.turn === 0 && edits.length > 0 ? calls(...edits) : say("Done.");
  };
  const scene = await stage({ "docs/a.md": `${lines.join("\n\n")}\n` }, { linter, maxPending: 2, repairs: 0 }, script);
  await scene.night();
  expect(scene.findings()).toMatchObject([{ fix: {} }, { fix: {} }]);
  expect(await scene.body()).toContain("4 more findings wait");

  await scene.hosted.merge(1, "squash");
  await scene.night();
  await scene.hosted.merge(2, "squash");
  await scene.night();
  expect(scene.read("docs/a.md")).not.toContain("wrod");
  expect(await scene.body(3)).toContain("Needs a person (2)");
  const asked = scene.model.requests.filter(({ turn }) => turn === 0).flatMap((request) => about(request).quotes);
  expect(asked.sort()).toEqual(lines);
});

test("with attempts side by side, no pull request is over the limit, and no page or fix is paid for twice", async () => {
  const typos = Object.keys(TYPOS);
  const texts = [3, 1, 0, 4, 2].map((count) => typos.slice(0, count).join(" and\n\n"));
  const files = Object.fromEntries(texts.map((text, at) => [`docs/p${at}.md`, `Page ${at}: ${text}.\n`]));
  const scene = await stage(files, { maxPending: 4, concurrency: 4 });
  const sizes: number[] = [];
  for (const number of [1, 2, 3]) {
    await scene.night();
    sizes.push(scene.findings().length);
    await scene.hosted.merge(number, "merge");
  }
  expect(sizes).toEqual([4, 4, 2]);
  const conversations = scene.model.requests.filter((request) => request.turn === 0 && !isSecondLook(request));
  expect(judgedUnits(conversations).sort()).toEqual(Object.keys(files));
  const asked = conversations.map(about).filter(({ phase }) => phase === "fix");
  expect(asked.flatMap(({ quotes }) => quotes)).toHaveLength(10);
});

test("a redo keeps its place and its note, although other fixes wait", async () => {
  const files = { "docs/a.md": "A teh one.\n", "docs/b.md": "A wierd one.\n\nI recieve a seperate one.\n" };
  const scene = await stage(files, { maxPending: 2 }, proofreader());
  await scene.night({ args: ["--unit", "docs/a.md"] });
  await scene.night();
  const id = scene.idOf("teh");
  await scene.command(1, `/redo ${id} Mind the gap.`);

  await scene.night();

  expect(scene.findings()).toMatchObject([{ id, fix: {} }, { unit: "docs/b.md" }]);
  expect(scene.model.requests.some(({ prompt }) => prompt.includes("Mind the gap."))).toBe(true);
});
