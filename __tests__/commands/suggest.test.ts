import { expect, test } from "vitest";
import { contribute } from "../support/contribution.js";
import { useForge } from "../support/scene.js";
import { editor, judgedUnits } from "../support/spelling.js";

const scene = useForge();
const FILLER = Array.from({ length: 30 }, (_, at) => `Paragraph ${at}.\n\n`).join("");
const page = (top: string, added: string) =>
  `${top}An old wierd line.\n\n${FILLER}It occured before.\n${added}`.replaceAll("\n", "\r\n");

test("one review suggests the edits on changed lines, and later pushes repeat nothing and pay for nothing twice", async () => {
  const on = await scene({ "docs/a.md": page("", ""), "docs/other.md": "A wierd page.\n" }, {}, editor());
  const mine = page("", "Use ```teh``` to recieve it.\n");
  const pull = await contribute(on, { "docs/a.md": mine });
  await on.commit("main", { "docs/a.md": page("# The base has moved\n\n", "") });
  const refs = on.git("for-each-ref");

  const first = await pull.review();

  expect([pull.reviews().length, pull.comments().length, first.outputs.findings]).toEqual([1, 1, "2"]);
  expect(pull.accepted("docs/a.md", mine)).toBe(page("", "Use ```the``` to receive it.\n"));
  expect(new Set(judgedUnits(first.requests))).toEqual(new Set(["docs/a.md"]));
  expect(first.requests.map(({ prompt }) => prompt).join()).not.toContain("old wierd");
  expect(first.stdout).not.toContain("::warning");
  expect(first.stdout).toContain("docs/a.md: 2 fixed\n");
  expect([on.git("for-each-ref"), first.repo.git("status", "--porcelain")]).toEqual([refs, ""]);

  await pull.push({ "docs/clean.md": "Fine.\n" });
  expect(judgedUnits((await pull.review()).requests)).toEqual(["docs/clean.md"]);
  expect(pull.reviews()).toHaveLength(1);

  await pull.push({ "docs/a.md": `${mine}Keep it seperate.\r\n` });
  expect(new Set(judgedUnits((await pull.review()).requests))).toEqual(new Set(["docs/a.md"]));
  expect(pull.reviews()).toHaveLength(2);
  expect(pull.comments().map(({ body }) => /```suggestion\n(.*)/.exec(body)?.[1])).toEqual([
    "Use ```the``` to receive it.",
    "Keep it separate.",
  ]);
});

test("a token that may not write gives annotations", async () => {
  const on = await scene({}, {}, editor());
  const pull = await contribute(on, { "docs/a.md": "# A\n\nRead teh guide.\n" });
  on.hosted.fail(/^POST/, { status: 403, message: "Resource not accessible by integration", times: 9 });

  const { stdout, outputs } = await pull.review();

  expect(stdout.match(/^::warning.*/gm)).toEqual([expect.stringContaining("file=docs/a.md,line=3::")]);
  expect([outputs.findings, pull.reviews()]).toEqual(["1", []]);
});
