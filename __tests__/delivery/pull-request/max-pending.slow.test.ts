import { describe, expect, test } from "vitest";
import { useForge } from "../../support/scene.js";
import { editor, isSecondLook } from "../../support/spelling.js";

const stage = useForge();

const words = (count: number) => Array.from({ length: count }, (_, at) => `wrod${at + 10}x`);
const corrections = (count: number) => Object.fromEntries(words(count).map((word) => [word, word.replace("ro", "or")]));
const pagesOf = (texts: string[]) => Object.fromEntries(texts.map((text, at) => [`docs/p${at}.md`, `A ${text}.\n`]));
const quotes = (findings: { quote: string }[]) => findings.map(({ quote }) => quote).sort();

describe("with a model as the judge", () => {
  test("one page's edits arrive maxPending at a time, and the page is judged only once", async () => {
    const page = `${words(5).join(" here.\n\n")} here.\n`;
    const scene = await stage({ "docs/a.md": page }, { maxPending: 2 }, editor(corrections(5)));
    await scene.night();
    expect(scene.findings()).toMatchObject([{ fix: {} }, { fix: {} }]);
    expect(await scene.body()).toContain("3 more findings wait");
    const requests = scene.model.requests.length;
    await scene.night();
    expect(scene.model.requests).toHaveLength(requests);

    for (const number of [1, 2]) {
      await scene.hosted.merge(number, "squash");
      await scene.night();
    }
    expect(scene.read("docs/a.md")).toBe(page.replaceAll("wrod", "word").trimEnd());
    expect(await scene.body(3)).not.toContain("wait");
    expect(scene.model.requests.filter((request) => !isSecondLook(request))).toHaveLength(1);
  });

  test("a full pull request stops the first night, a new fault takes an old finding's place, and none is lost", async () => {
    const settings = { maxPending: 2, writes: [], concurrency: 1 };
    const scene = await stage(pagesOf(words(4)), settings, editor(corrections(5)));
    expect((await scene.night()).judged).toEqual(["docs/p0.md", "docs/p1.md"]);
    expect(await scene.body()).toContain("2 units wait to be judged");

    await scene.commit("main", { "docs/z.md": "A wrod14x.\n" });
    expect((await scene.night()).judged).toEqual(["docs/z.md"]);
    expect(quotes(scene.findings())).toEqual(["wrod10x", "wrod14x"]);
    expect(await scene.body()).toContain("1 more finding waits, and 2 units wait");

    await scene.hosted.merge(1, "merge");
    expect((await scene.night()).judged).toEqual(["docs/p2.md"]);
    expect(quotes(scene.findings())).toEqual(["wrod10x", "wrod11x", "wrod12x", "wrod14x"]);
  });

  test("a finding that has given up its place can still be answered by its id", async () => {
    const scene = await stage(pagesOf(words(1)), { maxPending: 1, writes: [] }, editor(corrections(2)));
    await scene.night();
    const id = scene.idOf("wrod10x");
    await scene.commit("main", { "docs/z.md": "A wrod11x.\n" });
    await scene.night();
    expect(await scene.body()).not.toContain(id);
    await scene.command(1, `/reject ${id} It is a name.`);
    expect((await scene.said()).at(-1)).toContain(`Rejected \`${id}\``);
    expect(await scene.body()).not.toContain("wait");
  });
});
