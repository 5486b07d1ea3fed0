import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { matcher } from "../../src/core/globs.js";
import { blobId } from "../../src/core/hash.js";
import { FILE_MODE, Snapshot } from "../../src/core/snapshot.js";
import {
  contentKey,
  EvidenceReader,
  kindKey,
  listKey,
  pathRead,
  rangeKey,
  watchKey,
} from "../../src/workspace/evidence.js";

function snapshot(texts: Record<string, string>, onRead = () => {}) {
  const idOf = (text: string) => blobId(Buffer.from(text), "sha1");
  const blobs = new Map(Object.values(texts).map((text) => [idOf(text), Buffer.from(text)]));
  const read = async (id: string) => {
    onRead();
    return blobs.get(id) as Buffer;
  };
  const entries = new Map(Object.entries(texts).map(([path, text]) => [path, { id: idOf(text), mode: FILE_MODE }]));
  return Snapshot.of(entries, { format: "sha1", read, size: async (id) => (await read(id)).length });
}

const newReader = () => new EvidenceReader({ readIgnored: async () => undefined });
const TEXT = Array.from({ length: 40 }, (_, n) => `line ${n + 1}\n`).join("");
const before = snapshot({ a: TEXT });
const seen = (files: Snapshot, ...ranges: [number, number][]) =>
  newReader().collect(
    files,
    ranges.map((range) => rangeKey("a", range)),
  );

test("ranges are joined under one key, whose stored form is fixed", async () => {
  expect(await seen(before, [11, 12], [30, 30], [10, 10])).toMatchInlineSnapshot(`
    {
      "lines:a": "bab081fdb737 10+3:604e20a5e39c:1 30+1:d85c9d4d6d21:1",
    }
  `);
  expect(pathRead(rangeKey("a:b c", [1, 2]))).toBe("a:b c");
});

test("a file that was seen whole, at once or in parts, is evidence as a whole", async () => {
  const whole = await newReader().collect(before, [contentKey("a")]);

  expect(await seen(before, [1, 20], [21, 40])).toEqual(whole);
  expect(await newReader().collect(before, [rangeKey("a", [1, 2]), contentKey("a")])).toEqual(whole);
});

test.each<[string, Record<string, string>, boolean]>([
  ["a change elsewhere", { a: TEXT.replace("line 13", "other") }, true],
  ["lines added above", { a: `new\n${TEXT}` }, true],
  ["other line ends", { a: `\uFEFF${TEXT.replaceAll("\n", "\r\n")}` }, true],
  ["a change within", { a: TEXT.replace("line 11", "other") }, false],
  ["a line added within", { a: TEXT.replace("line 11", "new\nline 11") }, false],
  ["two lines swapped", { a: TEXT.replace("line 10\nline 11", "line 11\nline 10") }, false],
  ["a copy", { a: `${TEXT}line 30\n` }, false],
  ["a rename", { b: TEXT }, false],
  ["becoming binary", { a: `${TEXT}\0` }, false],
])("after %s, whether seen lines are unchanged", async (_name, texts, expected) => {
  expect(await newReader().isUnchanged(snapshot(texts), await seen(before, [10, 12], [30, 30]))).toBe(expected);
});

test("a damaged digest counts as changed", async () => {
  expect(await newReader().isUnchanged(before, { "lines:a": "0123 what" })).toBe(false);
});

test("the same file is not read, and a changed one is read once for all units", async () => {
  const all = await Promise.all([3, 5, 7].map((line) => seen(before, [line, line])));
  const reader = newReader();
  let reads = 0;
  const check = (files: Snapshot) => Promise.all(all.map((evidence) => reader.isUnchanged(files, evidence)));

  await check(snapshot({ a: TEXT }, () => reads++));
  expect(reads).toBe(0);
  await check(snapshot({ a: `new\n${TEXT}` }, () => reads++));
  expect(reads).toBe(1);
});

test("a hook's result is reused only if the whole file is the same", () => {
  expect(newReader().sameInBoth(before, snapshot({ a: `${TEXT}new\n` }), [rangeKey("a", [1, 2])])).toBe(false);
});

test("merging finds earlier lines again, and adds the new ones", async () => {
  const files = snapshot({ a: `new\n${TEXT}` });
  const merged = await newReader().merge(await seen(before, [10, 12]), await seen(files, [14, 15], [30, 30]), files);

  expect(merged).toEqual(await seen(files, [11, 15], [30, 30]));
});

test.each<[string, string, [number, number]]>([
  ["line 11\n", "x\ny\n", [11, 14]],
  ["line 9\nline 10\n", "x\n", [10, 12]],
  ["line 10\nline 11\nline 12\n", "", [10, 11]],
])("where %j became %j, lines are followed through the diff, or else widen to the file", async (old, now, range) => {
  const files = snapshot({ a: `new\n${TEXT.replace(old, now)}` });
  const earlier = await seen(before, [10, 12]);

  expect(await newReader().merge(earlier, {}, files, before)).toEqual(await seen(files, range));
  expect(Object.keys(await newReader().refresh(earlier, files))).toEqual(["read:a"]);
  expect(await newReader().refresh(earlier, snapshot({}))).toEqual({ "kind:a": "none" });
});

test("the changes shown are the hunks that touch what was seen", async () => {
  const evidence = await seen(before, [10, 12]);
  const elsewhere = `new\n${TEXT.replace("line 30", "far")}`;
  const files = snapshot({ a: elsewhere.replace("line 11", "near") });
  const diff = "@@ -8,7 +9,7 @@\n line 8\n line 9\n line 10\n-line 11\n+near\n line 12\n line 13\n line 14";
  const reader = newReader();

  expect(await reader.changesIn(evidence, before, files)).toEqual([{ path: "a", diff }]);
  expect(await reader.changesIn(evidence, before, snapshot({ a: elsewhere }))).toEqual([]);
  expect(await reader.changesIn(evidence, snapshot({ a: "other\n" }), files)).toBeUndefined();
  const large = snapshot({ a: TEXT.replace("line 11", "x".repeat(25_000)) });
  expect(await reader.changesIn(evidence, before, large)).toBeUndefined();
});

test("kinds, listings and watched files are described too", async () => {
  const previous = snapshot({ gone: "x", "d/old.md": "", "w/a": "1\n" });
  const files = snapshot({ "new/x": "", "d/new.md": "", "w/a": "2\n" });
  const listing = listKey({ root: "d", globs: ["*.md"], ignore: [], all: false });
  const reader = newReader();
  const keys = [contentKey("gone"), kindKey("gone"), kindKey("new"), listing, watchKey("", ["w/*"])];

  expect(await reader.changesIn(await reader.collect(previous, keys), previous, files)).toEqual([
    { path: "d/new.md", diff: "This file was added." },
    { path: "d/old.md", diff: "This file was removed." },
    { path: "gone", diff: "This file was removed." },
    { path: "new", diff: "This directory was added." },
    { path: "w/a", diff: "@@ -1,1 +1,1 @@\n-1\n+2" },
  ]);
});

test("for any change, evidence is unchanged just when its lines occur as often, and otherwise has a diff", async () => {
  const lines = fc.array(fc.constantFrom("a\n", "b\n", "c\n", "\n"), { minLength: 4, maxLength: 30, size: "max" });
  const property = fc.asyncProperty(lines, lines, fc.nat(), fc.nat(2), async (old, now, position, extra) => {
    const start = position % (old.length - extra);
    const run = old.slice(start, start + extra + 1);
    const count = (all: string[]) => all.filter((_, at) => run.every((line, n) => all[at + n] === line)).length;
    const [previous, files] = [snapshot({ a: old.join("") }), snapshot({ a: now.join("") })];
    const evidence = await seen(previous, [start + 1, start + run.length]);
    const reader = newReader();

    const isUnchanged = await reader.isUnchanged(files, evidence);
    expect(isUnchanged).toBe(count(old) === count(now));
    const changes = await reader.changesIn(evidence, previous, files);
    expect(changes?.map(({ diff }) => diff.slice(0, 2))).toEqual(isUnchanged ? [] : ["@@"]);
    expect(await reader.isUnchanged(files, await reader.merge(evidence, {}, files, previous))).toBe(true);

    const [whole] = (await reader.changesIn(await seen(previous, [1, old.length]), previous, files)) ?? [];
    expect(whole ? applyPatch(old.join(""), `${whole.diff}\n`) : old.join("")).toBe(now.join(""));
  });
  await fc.assert(property, { numRuns: 300 });
});

test("a listing has every file that its globs match, in order, whatever they start with", () => {
  const madeOf = (...parts: string[]) => fc.string({ unit: fc.constantFrom(...parts), minLength: 1, maxLength: 4 });
  const path = fc.array(madeOf("a", "b", "-", ".a"), { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
  const glob = madeOf("a", "b", "a/", "-", ".a", "./", "/", "*", "/**", "?", "+", "|", "!", "{,a}", "{/a,b}", "(a|b)");
  const globs = fc.array(glob, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(
      fc.array(path, { maxLength: 40, size: "max" }),
      globs,
      fc.constantFrom("", "a"),
      (paths, globs, root) => {
        const files = snapshot(Object.fromEntries(paths.map((each) => [each, ""])));
        const names = files.below(root).map((each) => each.slice(root ? 2 : 0));
        const listed = newReader().list(files, listKey({ root, globs, ignore: [], all: true }));
        expect(listed).toEqual(names.filter(matcher(globs)));
      },
    ),
    { numRuns: 1000 },
  );
});
