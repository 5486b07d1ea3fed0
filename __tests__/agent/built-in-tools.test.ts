import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replaceOnce, rewrite } from "../../src/agent/tools/replace-text.js";
import { call, KEY, say, startAgent, turns } from "../support/model.js";

type Options = NonNullable<Parameters<typeof startAgent>[1]>;

async function use(name: string, args: unknown, files: Options["files"] = {}, options: Options = {}) {
  const agent = await startAgent(turns(call(name, args), say("Done.")), { ...options, files });
  await agent.run({}, { phase: "fix" });
  return { ...agent, result: agent.requests[1]?.results[0] ?? "" };
}

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `line ${n + 1}\n`).join("");
const manyFiles = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}.md`, "hit"]));
const latin1 = Buffer.from("caf\xe9 hit", "latin1");

test.each<[string, unknown, RegExp]>([
  ["launch", {}, /no tool "launch"/],
  ["bash", { command: "true" }, /no tool "bash"/],
  ["submit_result", {}, /no tool "submit_result"/],
  ["read", '{"path": ', /not valid JSON/],
  ["read", { file: "a.md" }, /path: .*expected string/],
  ["read", "null", /expected object/],
  ["read", { path: "gone.md" }, /gone.md is not a file/],
  ["read", { path: "../a.md" }, /outside/],
  ["read", { path: "a.md", offset: 9 }, /only 1 line/],
  ["grep", { pattern: "(?=a)" }, /not valid RE2/],
  ["grep", { pattern: "a", path: "gone" }, /does not exist/],
  ["find", { pattern: "/a.md" }, /outside/],
  ["find", { pattern: "+(+(a))b" }, /too complex/],
  ["find", { pattern: `${"*?".repeat(12)}x` }, /too complex/],
  ["grep", { pattern: "a", glob: "!*.txt" }, /cannot exclude/],
  ["ls", { path: "gone" }, /does not exist/],
  ["edit", { path: "a.md", oldText: "b", newText: "c" }, /not in a.md/],
  ["edit", { path: "a.md", oldText: "aa", newText: "c" }, /more than once/],
  ["edit", { path: "a.md", oldText: "", newText: "c" }, /oldText/],
  ["edit", { path: "old.txt", oldText: "hit", newText: "c" }, /not UTF-8/],
  ["write", { path: "old.txt", content: "c" }, /not UTF-8/],
])("the bad call %s %j is a result that the model can read", async (name, args, expected) => {
  const { result, text } = await use(name, args, { "a.md": "aaa", "old.txt": latin1 });

  expect(result).toMatch(/^Error: /);
  expect(result).toMatch(expected);
  expect(text("a.md")).toBe("aaa");
});

describe("read", () => {
  test("gives numbered lines whatever the file's form, and takes null for an absent argument", async () => {
    const { result, evidence } = await use("read", { path: "./a.md", offset: null }, { "a.md": "\uFEFFa\r\nb\r\n" });

    expect(result).toBe("1\ta\n2\tb");
    expect([...evidence.read]).toEqual(["a.md"]);
  });

  test("gives a range of lines and says how to read on", async () => {
    const { result, evidence } = await use("read", { path: "a.md", offset: 2, limit: 2 }, { "a.md": numbered(5) });

    expect(result).toBe("2\tline 2\n3\tline 3\n\n[Lines 2 to 3 of 5. Read on with offset 4.]");
    expect(evidence).toMatchObject({ seen: ["a.md:2-3"], read: new Set() });
  });

  test.each([
    ["read", { path: "a.md", offset: 9 }],
    ["read", { path: "gone.md" }],
    ["grep", { path: "a.md", pattern: "nothing" }],
  ])("%s %j shows no line, and so rests on the whole file", async (name, args) => {
    expect([...(await use(name, args, { "a.md": numbered(5) })).evidence.read]).toEqual([args.path]);
  });

  test.each([
    [numbered(5000), /offset 2001/],
    [`${"文".repeat(3000)}\n`.repeat(50), /offset 4/],
    ["x".repeat(1e6), /cut short. Use grep/],
    [`${"x".repeat(29_985)}${KEY}${"x".repeat(100)}`, /x\*\*\*x/],
  ])("bounds a large file (%#)", async (content, note) => {
    const { result } = await use("read", { path: "a.md" }, { "a.md": content });

    expect(Buffer.byteLength(result)).toBeLessThan(30_200);
    expect(result).toMatch(note);
  });

  test.each([
    ["@skills/tone/SKILL.md", /^1\tBe kind.$/],
    ["@skills/tone/more/words.md", /^1\tShort ones.$/],
    ["@skills/tone/constructor", /which has: SKILL.md, more\/words.md/],
  ])("serves %s from the task's skills", async (path, expected) => {
    const skills = [
      { name: "tone", description: "", files: { "SKILL.md": "Be kind.", "more/words.md": "Short ones." } },
    ];

    expect((await use("read", { path }, {}, { setup: { skills } })).result).toMatch(expected);
  });
});

describe("grep", () => {
  const files = { "a.md": "one\r\nHit\r\n", "docs/b.md": "a hit", "docs/c.ts": "hit", "docs/d.md": "miss" };

  test.each([
    [{ pattern: "hit" }, "docs/b.md:1: a hit\ndocs/c.ts:1: hit"],
    [{ pattern: "(?i)^hit$" }, "a.md:2: Hit\ndocs/c.ts:1: hit"],
    [{ pattern: "it", path: "docs/", glob: "*.md" }, "docs/b.md:1: a hit"],
    [{ pattern: "it", path: "a.md" }, "a.md:2: Hit"],
    [{ pattern: "nothing" }, "No line matches."],
  ])("%j finds its lines", async (args, expected) => {
    expect((await use("grep", args, files)).result).toBe(expected);
  });

  test("makes evidence of the lines that it quotes, and of no others", async () => {
    const { result, evidence } = await use("grep", { pattern: "hit" }, manyFiles(300));

    expect(result).toContain("There are more matches");
    expect(evidence.seen).toEqual(result.match(/f\d+\.md/g)?.map((path) => `${path}:1-1`));
    expect(evidence.seen).toHaveLength(100);
    expect(evidence.read.size).toBe(0);
  });

  test("shows each line of context once, and makes it evidence", async () => {
    const { result, evidence } = await use("grep", { pattern: " [127]$", context: 1 }, { a: numbered(9), b: "x 1" });

    expect(result).toBe("a\n1: line 1\n2: line 2\n3- line 3\n--\n6- line 6\n7: line 7\n8- line 8\nb\n1: x 1");
    expect(evidence.seen).toEqual(["a:1-1", "a:2-2", "a:3-3", "a:6-6", "a:7-7", "a:8-8", "b:1-1"]);
  });

  test("gives at most 20 lines of context", async () => {
    const { result } = await use("grep", { pattern: "line 50", context: 99 }, { a: numbered(99) });

    expect(result).toMatch(/^a\n30- line 30\n.*\n70- line 70$/s);
  });

  test("skips huge files and those that are not text, and says so", async () => {
    const { result } = await use("grep", { pattern: "hit" }, { a: latin1, b: "hit\0", c: "hit\n".repeat(300_000) });

    expect(result).toMatch(/^No line matches.*Not searched: 3 files/s);
  });

  test("shows the text around a match in a very long line", async () => {
    const { result } = await use("grep", { pattern: "h.t" }, { a: `${"x".repeat(50_000)}hit${"y".repeat(50_000)}` });

    expect(result).toMatch(/^a:1: …x{100}hity{197}…$/);
  });

  test("finishes on a pattern that makes a backtracking search hang", async () => {
    expect((await use("grep", { pattern: "(a+)+$" }, { a: `${"a".repeat(50_000)}!` })).result).toBe("No line matches.");
  });

  test("cannot spell out a secret", async () => {
    expect((await use("grep", { pattern: KEY.slice(0, 12) }, { a: KEY })).result).toBe("No line matches.");
  });
});

describe("find and ls", () => {
  const files = { "a.md": "", ".github/b.md": "", "docs/[id].md": "", "docs/deep/c.md": "", "docs/d.ts": "" };

  test.each([
    ["*.md", ".github/b.md\na.md\ndocs/[id].md\ndocs/deep/c.md", []],
    ["./*.md", "a.md", []],
    ["docs/*.{ts,js}", "docs/d.ts", []],
    ["docs/[id].md", "docs/[id].md", ["docs/[id].md"]],
    ["c.md", "docs/deep/c.md", ["**/c.md"]],
    ["*.py", "No file matches.", ["**/*.py"]],
  ])("find %s", async (pattern, expected, watched) => {
    const { result, evidence } = await use("find", { pattern }, files);

    expect(result).toBe(expected);
    expect(evidence.watched).toEqual(watched);
  });

  test.each([
    [{}, ".github/\na.md\ndocs/"],
    [{ path: "docs/" }, "[id].md\nd.ts\ndeep/"],
    [{ path: "a.md" }, "a.md is a file, not a folder."],
  ])("ls %j", async (args, expected) => {
    expect((await use("ls", args, files)).result).toBe(expected);
  });

  test.each(["app/(auth)/*.tsx", "app/(auth)", "app/(auth)/**/*.(ts|tsx)"])("find %s", async (pattern) => {
    const { result } = await use("find", { pattern }, { "app/(auth)/page.tsx": "", "app/auth/page.tsx": "" });
    expect(result).toBe("app/(auth)/page.tsx");
  });

  test.each(["find", "ls"])("%s bounds a long list", async (name) => {
    expect((await use(name, { pattern: "*" }, manyFiles(600))).result).toMatch(/\[The first 500 of 600. Use /);
  });
});

describe("bash", () => {
  const setup = { fixTools: ["bash" as const] };

  test("sends back a command that is too long to start", async () => {
    const { result } = await use("bash", { command: "x".repeat(200_000) }, {}, { setup });
    expect(result).toMatch(/over 100 kB/);
  });

  test("gives the end of a long output, and the exit code", async () => {
    const bash = async () => ({ output: numbered(20_000), exitCode: 2, timedOut: false });

    const { result } = await use("bash", { command: "make" }, {}, { setup, bash });

    expect(result.length).toBeLessThan(30_200);
    expect(result).toMatch(/line 20000\n\n\[This is only the end.*\[Exit code 2.\]$/s);
  });

  test.each([
    [undefined, 120],
    [5, 5],
  ])("takes the timeout %s as %i seconds", async (timeout, seconds) => {
    const bash: Options["bash"] = async (_, given) => ({
      output: `${given.timeout} ms`,
      exitCode: null,
      timedOut: true,
    });

    const { result } = await use("bash", { command: "make", timeout }, {}, { setup, bash });

    expect(result).toContain(`${seconds * 1000} ms\n\n[Timed out after ${seconds} s.`);
  });
});

describe("edit and write", () => {
  test.each([
    ["CRLF", "a\r\nb\r\nc\r\n", "a\nb", "a\n$& $1\nb", "a\r\n$& $1\r\nb\r\nc\r\n"],
    ["mixed ends, no final newline", "a\nb\r\nc\nd", "a\nb\nc\nd", "a\nB\nc\nD", "a\nB\r\nc\nD"],
    ["a line added in a CRLF part", "a\nb\r\nc\n", "b", "b\nx", "a\nb\r\nx\r\nc\n"],
    ["a last line with no end", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["a byte-order mark", "\uFEFFa\n", "a", "b", "\uFEFFb\n"],
    ["a quoted byte-order mark", "\uFEFFa\n", "\uFEFFa", "\uFEFFb", "\uFEFFb\n"],
    ["a quote that starts at a line end", "a\r\nb\r\n", "\nb", "", "a\r\n"],
    ["a model that writes CRLF", "a\nb\n", "a\r\nb", "a\r\nc", "a\nc\n"],
  ])("edit keeps the file's form: %s", async (_name, before, oldText, newText, after) => {
    expect((await use("edit", { path: "a", oldText, newText }, { a: before })).text("a")).toBe(after);
  });

  test.each([
    ["\uFEFFa\r\nb\r\n", "a\nx\nb\n", "\uFEFFa\r\nx\r\nb\r\n"],
    ["a\nb\r\nc\n", "x\na\nb\nc\n", "x\na\nb\r\nc\n"],
    [undefined, "a\r\nb\n", "a\r\nb\n"],
  ])("write over %j keeps its form", async (before, content, after) => {
    expect((await use("write", { path: "a", content }, before ? { a: before } : {})).text("a")).toBe(after);
  });

  const textOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
  const fileText = textOf("a", "b", " ", "é", "😀", "\n", "\r\n");
  const modelText = textOf("a", "b", "$&", "$'", "\\", "\n");
  const mark = fc.constantFrom("", "\uFEFF");
  const seen = (text: string) => text.replaceAll("\r\n", "\n");

  test("any edit goes in literally and leaves every byte around it", () => {
    fc.assert(
      fc.property(mark, fileText, fileText, fileText, fileText, modelText, (bom, head, left, right, tail, newText) => {
        const old = `${left}<>${right}`;
        const result = replaceOnce(bom + head + old + tail, seen(old), newText);
        const text = result.kind === "replaced" ? result.text : result.kind;
        const middle = text.slice(bom.length + head.length, text.length - tail.length);
        expect(text).toBe(bom + head + middle + tail);
        expect(seen(middle)).toBe(newText);
      }),
      { numRuns: 1000 },
    );
  });

  test("the lines that an edit only quotes, or a write repeats, keep their own ends", () => {
    fc.assert(
      fc.property(mark, fileText, fileText, (bom, head, tail) => {
        const [before, after] = [`${head}<old>${tail}`, `${head}<new>${tail}`];
        expect(replaceOnce(bom + before, seen(before), seen(after))).toEqual({ kind: "replaced", text: bom + after });
        expect(rewrite(bom + before, seen(after))).toBe(bom + after);
      }),
      { numRuns: 1000 },
    );
  });

  test("an edit never brings a second kind of line end into a file", () => {
    fc.assert(
      fc.property(modelText, modelText, modelText, fc.constantFrom("\n", "\r\n"), (head, tail, newText, end) => {
        const styled = (text: string) => text.replaceAll("\n", end);
        expect(replaceOnce(styled(`\n${head}<>${tail}`), "<>", newText)).toEqual({
          kind: "replaced",
          text: styled(`\n${head}${newText}${tail}`),
        });
      }),
    );
  });
});
