import { describe, expect, test } from "vitest";
import type { LineRange } from "../../../src/core/line-range.js";
import { parseCommands } from "../../../src/review/parse-comment.js";
import { HeadFile } from "../../../src/review/suggestions/head-file.js";
import { markerFor, noteIn } from "../../../src/review/suggestions/markers.js";
import { stepForAnswer, understandComment } from "../../../src/review/suggestions/rejections.js";
import { type Found, remarksOn, wasSaid } from "../../../src/review/suggestions/remarks.js";
import { writeReview } from "../../../src/review/suggestions/write-review.js";
import { MutableWorld } from "../../../src/state/apply.js";
import { identify } from "../../../src/state/finding-identity.js";
import { decisionsOf } from "../../../src/state/world.js";
import { accept, suggestionsIn } from "../../support/suggestions.js";

const TASK = { name: "spelling", target: "repository", root: "" };
const redact = (text: string) => text.replaceAll("hunter2", "[redacted]");
type Change = [old: string, replacement: string];

/** A finding whose fix makes these changes, each at the next place where its old text stands. */
function found(text: string, changes: Change[], repeatsStandAlone = true): Found {
  let from = 0;
  const splices = changes.map(([old, replacement]) => {
    const at = text.indexOf(old, from);
    from = at + old.length;
    // A change that only adds is given as the text before it, and that text with the addition.
    const kept = replacement.startsWith(old) ? old.length : 0;
    return { start: at + kept, end: from, text: replacement.slice(kept) };
  });
  const [[quote, replacement]] = changes;
  const identity = identify(TASK.name, "a.md", { ruleId: "TYPO", quote, detail: "" });
  const line = text.slice(0, text.indexOf(quote)).split("\n").length;
  const fix = { files: ["a.md"], fixedAt: "", fragment: "" };
  const finding = { ...identity, task: TASK.name, unit: "a.md", detail: "Wrong.", fragment: "f", reportedAt: "" };
  const edit = { findings: [identity.id], path: "a.md", text, splices, repeatsStandAlone };
  return { task: TASK, finding: { ...finding, line, replacement, fix }, path: "a.md", text, edit };
}

function review(text: string, findings: Found[], added: LineRange[] = [[1, 999]]) {
  const remarks = remarksOn("a.md", new HeadFile(text, added), findings, redact);
  const { comments, bodyWith } = writeReview(remarks, redact, { onLines: true, takesReplies: true });
  const onLines = comments.map(({ first, last, body }) => ({ firstLine: first, line: last, body }));
  const ranges = comments.map(({ first, last }) => [first, last]);
  return { remarks, comments, ranges, body: bodyWith({}), accepted: accept(text, onLines) };
}

describe("accepting the suggestions gives the bytes of the fix", () => {
  // biome-ignore format: a row for each case
  test.each<[string, string, Change[], string, number]>([
    ["two edits on a line", "a teh b wierd\nc\n", [["teh", "the"], ["wierd", "weird"]], "a the b weird\nc\n", 1],
    ["edits on neighbouring lines", "teh\nwierd\n", [["teh", "the"], ["wierd", "weird"]], "the\nweird\n", 2],
    ["an edit across lines, and one on its last", "x the\nthe y teh\n", [["the\nthe", "the"], ["teh", "a"]], "x the y a\n", 1],
    ["CRLF", "a\r\nteh b\r\nc\r\n", [["teh b", "the\r\nb"]], "a\r\nthe\r\nb\r\nc\r\n", 1],
    ["a CRLF line among others", "a\nteh\r\nc\n", [["teh", "the"]], "a\nthe\r\nc\n", 1],
    ["no line end at the end", "a\nteh", [["teh", "the"]], "a\nthe", 1],
    ["a byte-order mark", "\uFEFFteh\n", [["teh", "the"]], "\uFEFFthe\n", 1],
    ["fences", "````md\n```teh\n", [["md\n```teh", "text\n```js"]], "````text\n```js\n", 1],
    ["tabs, spaces at the end, mentions and tags", "\t@a #1 <!-- teh  \n", [["teh", "$& é"]], "\t@a #1 <!-- $& é  \n", 1],
    ["a line that goes", "a\nb\nc\n", [["b\n", ""]], "a\nc\n", 1],
    ["two lines that become one", "ab\nc\n", [["b\n", ""]], "ac\n", 1],
    ["a new last line", "a\n", [["a\n", "a\nb\n"]], "a\nb\n", 1],
  ])("%s", (_name, text, changes, wanted, count) => {
    const { accepted, comments } = review(text, changes.map((change) => found(text, [change])));
    expect(accepted).toBe(wanted);
    expect(comments.map(({ body }) => suggestionsIn(body).length)).toEqual(Array(count).fill(1));
  });

  test("lines are counted in the head, although the merge was judged", () => {
    const merge = "From the base.\nMore.\nOld.\nteh\n";
    expect(review("Old.\nteh\n", [found(merge, [["teh", "the"]])])).toMatchObject({
      ranges: [[2, 2]],
      accepted: "Old.\nthe\n",
    });
  });

  test("new lines join the changed line above them", () => {
    const text = "new\nold\n";
    const made = review(text, [found(text, [["new\n", "new\nmore\n"]])], [[1, 1]]);
    expect(made).toMatchObject({ ranges: [[1, 1]], accepted: "new\nmore\nold\n" });
  });
});

describe("a finding is told with no suggestion", () => {
  // biome-ignore format: a row for each case
  test.each<[string, string, Change]>([
    ["mixed line ends", "a\r\nb\n", ["a\r\nb", "c\r\nd"]],
    ["a new line end at the end", "a", ["a", "a\n"]],
    ["one empty line", "a\nb\nc\n", ["b", ""]],
    ["a lone CR", "a\rteh\n", ["teh", "the"]],
    ["a secret on the line", "teh hunter2\n", ["teh", "the"]],
  ])("%s", (_name, text, change) => {
    const { comments } = review(text, [found(text, [change])]);
    expect(comments.map(({ body }) => suggestionsIn(body))).toEqual([[]]);
    expect(comments[0].body).not.toContain("hunter2");
  });

  test("an edit that conflicts with another task's", () => {
    const { accepted, comments } = review("teh\n", [
      found("teh\n", [["teh", "the"]]),
      found("teh\n", [["teh", "ten"]]),
    ]);
    expect([accepted, comments.length]).toEqual(["the\n", 2]);
  });

  test("a line that the base has changed too", () => {
    const { accepted, body } = review("teh head\n", [found("teh base\n", [["teh", "the"]])]);
    expect([accepted, body]).toEqual(["teh head\n", expect.stringContaining("`teh` → `the`")]);
  });
});

describe("a fix with changes beyond the changed lines", () => {
  const text = `teh\n${"filler\n".repeat(10)}teh\n`;
  const twice: Change[] = [
    ["teh", "the"],
    ["teh", "the"],
  ];

  test("is offered in part only where each change stands alone", () => {
    expect(review(text, [found(text, twice)], [[12, 12]]).ranges).toEqual([[12, 12]]);
    expect(review(text, [found(text, twice, false)], [[12, 12]]).accepted).toBe(text);
  });

  test("says which suggestions go together", () => {
    const [first, second] = review(text, [found(text, twice, false)]).comments;
    expect([first.body, second.body]).toEqual([
      expect.stringContaining("on line 12."),
      expect.stringContaining("on line 1."),
    ]);
  });
});

test("a finding's words make no suggestion, marker or mention", () => {
  const hostile = found("teh\n", [["teh", "the"]]);
  hostile.finding.detail = `\n\`\`\`suggestion\nevil\n\`\`\`\n${markerFor({ findings: [] })} @wanda`;
  const [{ body }] = review("teh\n", [hostile]).comments;
  expect([suggestionsIn(body), body.match(/<!-- ai-tasks/g)?.length, body.includes("@wanda")]).toEqual([
    ["the\n"],
    1,
    false,
  ]);
});

test("a large review keeps within the limits, and remembers only what it says", () => {
  const words = Array.from({ length: 600 }, (_, at) => `word${at}x`);
  const text = `${words.join("\n")}\n`;
  const { comments, body } = review(
    text,
    words.map((word) => found(text, [[word, "y"]])),
  );
  const listed = noteIn(body)?.findings.length ?? 0;
  expect([comments.length, body.length < 65_536, body.match(/^- /gm)?.length]).toEqual([50, true, listed]);
  expect(body).toContain(`no room for ${550 - listed} more`);
});

describe("after an earlier review", () => {
  const first = "Read teh guide.\n";
  const [{ body }] = review(first, [found(first, [["teh", "the"]])]).comments;
  const posted = noteIn(body)?.findings ?? [];
  const [{ id }] = posted;

  // biome-ignore format: a row for each case
  test.each<[string, string, Change[], boolean[]]>([
    ["the line has moved", `Title\n${first}`, [["teh", "the"]], [true]],
    ["the line was edited", "Read teh manual.\n", [["teh", "the"]], [true]],
    ["the quote is another", first, [["teh guide", "the guide"]], [true]],
    ["the mistake is on a second line", `${first}See teh end.\n`, [["teh", "the"], ["teh", "the"]], [true, false]],
    ["the suggestion was accepted, and the mistake is made again", "Read the guide.\nSee teh end.\n", [["teh", "the"]], [false]],
    ["the mistake is another", first, [["guide", "manual"]], [false]],
  ])("it was said or not if %s", (_name, text, changes, said) => {
    const { remarks } = review(text, [found(text, changes)]);
    expect(remarks.map((remark) => wasSaid(remark, new HeadFile(text, []), posted))).toEqual(said);
  });

  test("a fix that had to wait is offered once it is there", () => {
    const waiting = review(first, [{ ...found(first, [["teh", "the"]]), edit: undefined, fixWaits: true }]);
    const earlier = noteIn(waiting.comments[0].body)?.findings ?? [];
    const [ready] = review(first, [found(first, [["teh", "the"]])]).remarks;
    const head = new HeadFile(first, []);
    expect(wasSaid(waiting.remarks[0], head, earlier)).toBe(true);
    expect([wasSaid(ready, head, earlier), wasSaid(ready, head, [...earlier, ...posted])]).toEqual([false, true]);
  });

  test("a rejection is stored once, also where an earlier one of that finding has expired", () => {
    const comment = { id: "comment-1", author: "wanda", body: "", createdAt: "2027", url: "" };
    const world = new MutableWorld({ files: undefined as never, units: new Map(), memory: {} });
    for (const fragment of ["old", "new", "new"]) {
      const rejected = [{ finding: { ...posted[0], quote: undefined, fragment }, reason: "A name." }];
      for (const { key, now } of stepForAnswer(world, TASK, { comment, rejected, reply: "" })?.units ?? []) {
        world.setEntry(key, now);
      }
    }
    expect(
      decisionsOf(world)
        .map(({ fragment }) => fragment)
        .sort(),
    ).toEqual(["new", "old"]);
  });

  const diffLine = { path: "a.md", line: 1, side: "new" } as const;
  const ours = { id: "line-1", author: "bot", body, createdAt: "2026", url: "", diffLine };
  // biome-ignore format: a row for each case
  test.each<[string, object, string[] | undefined]>([
    ["/reject It is a name", { diffLine, inReplyTo: "line-1" }, ["It is a name"]],
    ["/reject", { diffLine }, ["None given"]],
    [`/reject ${id.slice(0, 6)}: It is a name`, {}, ["It is a name"]],
    ["/reject all Names", {}, ["Names"]],
    ["/reject all Before there was a review", { createdAt: "2025" }, []],
    ["/reject It is a name", {}, []],
    ["/reject 0a0a0a0a It is a name", { diffLine }, []],
    ["/dismiss", { diffLine }, []],
    ["/reject Not ours", { diffLine, inReplyTo: "line-9" }, undefined],
    ["/redo the build", {}, undefined],
  ])("%s, with %j, rejects for the reasons %j", (text, where, reasons) => {
    const comment = { id: "line-2", author: "wanda", body: text, createdAt: "2027", url: "", ...where };
    const said = [{ findings: posted, createdAt: ours.createdAt, comment: ours }];
    const answer = understandComment({ comment, commands: parseCommands(text) }, said, "None given");
    expect(answer?.rejected.map(({ reason }) => reason)).toEqual(reasons);
  });
});
