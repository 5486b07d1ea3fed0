import fc from "fast-check";
import { expect, test } from "vitest";
import { Snapshot } from "../../../src/core/snapshot.js";
import { apply } from "../../../src/state/apply.js";
import { compact } from "../../../src/state/compact-journal.js";
import { tidy } from "../../../src/state/entry.js";
import { formatSteps, parseSteps } from "../../../src/state/format/journal.js";
import { parseState } from "../../../src/state/format/read-state.js";
import { formatState } from "../../../src/state/format/write-state.js";
import { revision, unitUpdate } from "../../../src/state/step.js";

// What YAML, JSON, JavaScript objects and git each give a meaning to.
const AWKWARD = [
  "__proto__",
  "constructor",
  "12",
  "1e3",
  "0o7",
  "null",
  "~",
  "no",
  "*a",
  "&a",
  "!a",
  "- a",
  "a: b",
  " #",
  "---",
  "\n<<<<<<< a\n",
  "```",
  "\r\n",
  "\r",
  "\n",
  "\t",
  " ",
  "\u00a0",
  "\u0085",
  "\u2028",
  "\ufeff",
  "\0",
  "\ud800",
  "'",
  '"',
  "\\",
  "|",
  "文",
  "🚀",
];
const piece = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary", minLength: 1, maxLength: 6 }));
const text = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(""));
const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 1, maxLength: 2 });
const texts = few(text);
const some = (required: object, optional: object = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const named = <T>(prefix: string, value: fc.Arbitrary<T>) =>
  few(fc.tuple(text, value)).map((pairs) => Object.fromEntries(pairs.map(([key, item]) => [prefix + key, item])));
const time = fc.constantFrom("2026-01-01T00:00:00.000Z", "2026-01-02T00:00:00.000Z");
const mode = fc.constantFrom("100644", "100755");

const finding = some(
  {
    fingerprint: text,
    id: text,
    task: text,
    unit: text,
    ruleId: text,
    discriminator: text,
    detail: text,
    fragment: text,
    reportedAt: time,
  },
  {
    path: text,
    quote: text,
    line: fc.nat(),
    replacement: fc.oneof(text, fc.constant("")),
    notFixed: text,
    previousDecision: some({ reason: text }),
    fix: some({ files: texts, fixedAt: time, fragment: text }),
  },
);
const decision = some(
  { rule: text, reason: text },
  { discriminator: text, quote: text, fragment: text, finding: text, decidedAt: time },
);
const hunk = some(
  { at: fc.nat(), before: texts, after: texts },
  { claims: few(some({ finding: text, start: fc.nat(), end: fc.nat() })) },
);
const patch = some(
  { path: text, kind: fc.constantFrom("edited", "created", "removed"), hunks: few(hunk), outline: text },
  { mode, blob: text },
);
const parts = some(
  { baseline: text },
  {
    judged: some({ version: text, at: time }, { commit: fc.constantFrom("a".repeat(40), "b".repeat(64)) }),
    notJudged: few(fc.tuple(fc.nat(), fc.nat())),
    paid: fc.constant(true),
    toFixAgain: texts,
    evidence: fc.oneof(named("read:", text), some({}, { "read:a": time, "lines:b": time })),
    findings: few(finding),
    decisions: few(decision),
    hiddenBy: texts,
    dismissals: few(some({ finding }, { fragment: text, closed: fc.nat() })),
    fixes: few(
      some(
        { id: text, order: fc.nat(), findings: texts, before: text, after: text, patches: few(patch) },
        { shard: text },
      ),
    ),
    editHistory: few(some({ findings: texts, from: text, to: text, surroundings: texts, byModel: fc.boolean() })),
    undone: texts,
    toRedo: texts,
    unfinishedFix: few(some({ ruleId: text, detail: text }, { extra: texts })),
    dueAgain: some({}, { reviewerNote: text }),
    failure: some({ hash: text, version: text, count: fc.nat(), at: time }),
    skipped: some({ hash: text, version: text, reason: text }),
  },
);

/** Findings and decisions name their own unit, and each has a name of its own. */
function entryOf(key: string, entry, number: number) {
  return tidy({
    ...entry,
    findings: entry.findings?.map((each, at) => ({
      ...each,
      unit: key,
      id: `${at}${each.id}`,
      fingerprint: `${number}.${at}${each.fingerprint}`,
    })),
    decisions: entry.decisions?.map((each, at) => ({ ...each, unit: key, file: `${number}-${at}.yml` })),
  });
}

const state = fc.record({
  units: fc
    .uniqueArray(fc.tuple(text, parts), { selector: ([key]) => key, maxLength: 4 })
    .map((pairs) => new Map(pairs.map(([key, entry], number) => [key, entryOf(key, entry, number)]))),
  memory: some(
    {},
    {
      cursor: text,
      base: fc.constant("a".repeat(40)),
      accounted: fc.nat(),
      handled: named("c", text),
      announced: texts,
      progress: few(some({ key: text, title: text, done: fc.boolean() }, { after: texts })),
    },
  ),
});

function read(files) {
  const { units, memory } = parseState("state", files);
  return { units: new Map(units), memory };
}

function written(from, present = new Map()) {
  const files = new Map(present);
  for (const [name, content] of formatState(from, "", present)) {
    if (content === null) files.delete(name);
    else files.set(name, Buffer.from(content));
  }
  return files;
}

test("any state reads back from its files as it was, and writing it again changes no file", () => {
  fc.assert(
    fc.property(state, (before) => {
      const files = written(before);
      const after = read(files);
      expect([after.units, after.memory]).toEqual([before.units, before.memory]);
      for (const [key, entry] of before.units) expect(revision(after.units.get(key))).toBe(revision(entry));
      expect([...formatState(after, "", files)]).toEqual([]);
    }),
  );
});

test("any state reads back when it is written over another's files, and after git has given them CRLF", () => {
  fc.assert(
    fc.property(state, state, (old, next) => {
      const converted = [...written(old)].map(([name, bytes]) => [
        name,
        Buffer.from(`${bytes}`.replaceAll("\n", "\r\n")),
      ]);
      expect(read(new Map(converted))).toEqual(old);
      expect(read(written(next, new Map(converted)))).toEqual(next);
    }),
  );
});

const step = some(
  {
    changes: fc.array(some({ path: text, content: fc.option(text) }, { mode }), { maxLength: 2 }),
    needs: named("docs/", fc.option(text)),
    units: few(fc.tuple(text, text, fc.option(parts))).map((list) =>
      list.map(([key, was, entry], number) => ({ key, was, now: entry && entryOf(key, entry, number) })),
    ),
  },
  {
    cursor: text,
    comment: some({ id: text, reply: text }),
    commit: fc.oneof(
      some({ kind: fc.constant("fix"), id: text, unit: text, rules: texts }),
      some({ kind: fc.constant("take-back"), findings: texts }),
    ),
  },
);

test("a journal cut off at any byte gives back every step that was written whole", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 3 }), fc.double({ min: 0, max: 1, noNaN: true }), (steps, share) => {
      const bytes = Buffer.from(formatSteps(steps));
      expect(parseSteps("journal", bytes.toString())).toEqual(steps);
      const cut = Math.floor(bytes.length * share);
      const whole = steps.filter((_, at) => Buffer.byteLength(formatSteps(steps.slice(0, at + 1))) <= cut);
      expect(parseSteps("journal", bytes.toString("utf8", 0, cut))).toEqual(whole);
    }),
  );
});

test("a compacted journal leads to the same files and state as the whole one", () => {
  const key = fc.constantFrom("a", "b", "c");
  const attempt = fc.record({
    keys: fc.uniqueArray(key, { maxLength: 2 }),
    hash: fc.option(fc.constantFrom("1", "2")),
    file: key,
    kind: fc.constantFrom("clean", "finding", "fix"),
    cursor: fc.option(key, { nil: undefined }),
    progress: fc.option(fc.array(some({ key, title: key, done: fc.boolean() })), { nil: undefined }),
  });
  const start = { files: Snapshot.of(new Map(), { format: "sha1" }), units: new Map(), memory: {} };
  fc.assert(
    fc.property(fc.array(attempt, { maxLength: 12 }), (attempts) => {
      const steps = [];
      for (const { keys, hash, file, kind, cursor, progress } of attempts) {
        const { world } = apply(start, steps);
        steps.push({
          changes: kind === "fix" ? [{ path: file, content: `${steps.length}` }] : [],
          needs: kind === "clean" ? {} : { [file]: world.files.blob(file) },
          units: keys.map((each) => unitUpdate(world, each, hash && { baseline: hash })),
          cursor,
          progress,
        });
      }
      const [whole, short] = [apply(start, steps), apply(start, compact(steps))];
      expect([short.stale, short.world.files.differences(whole.world.files)]).toEqual([[], []]);
      expect([short.world.units, short.world.memory]).toEqual([whole.world.units, whole.world.memory]);
    }),
    { numRuns: 300 },
  );
});
