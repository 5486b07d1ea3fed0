import { expect, test } from "vitest";
import { Snapshot } from "../../src/core/snapshot.js";
import { answerComments } from "../../src/review/answer-comment.js";
import { readMuteScope } from "../../src/review/mute-scope.js";
import { parseCommands } from "../../src/review/parse-comment.js";
import { apply } from "../../src/state/apply.js";
import { identify } from "../../src/state/finding-identity.js";
import { formatDecision, parseDecision } from "../../src/state/format/decision-file.js";
import { muteDecision } from "../../src/state/mutes.js";
import { decisionsOf, findingsOf, type World } from "../../src/state/world.js";

const FOUND = { "docs/a.md": ["TYPO", "STYLE"], "docs/old/b.md": ["TYPO", "STYLE"], "README.md": ["TYPO"] };
const nameOf = ({ ruleId, unit }) => `${ruleId} ${unit}`;

const findingsIn = (unit: string, rules: string[]) =>
  rules.map((ruleId) => {
    const identity = identify("spelling", unit, { ruleId, detail: "", quote: ruleId });
    return { ...identity, task: "spelling", unit, path: unit, line: 1, detail: "", fragment: "f", reportedAt: "" };
  });
const world = {
  files: Snapshot.of(new Map(), undefined as never),
  memory: {},
  units: new Map(Object.entries(FOUND).map(([unit, rules]) => [unit, { findings: findingsIn(unit, rules) }])),
} as unknown as World;

/** The findings that a comment removes, the decisions that it writes, and our reply. */
async function comment(body: string, diffLine?: object) {
  const baseState = { units: new Map(), memory: {} };
  const context = { pullRequest: { state: "open" }, root: "", baseState, shownState: world, redact: (text) => text };
  const posted = { comment: { id: "1", createdAt: "2026-01-01", diffLine }, commands: parseCommands(body) };
  const steps = await answerComments(context as never, world, [posted as never]);
  const after = apply(world, steps).world;
  const left = findingsOf(after).map(nameOf);
  const removed = findingsOf(world)
    .map(nameOf)
    .filter((name) => !left.includes(name));
  return { removed: removed.sort(), decisions: decisionsOf(after), reply: steps[0]?.comment?.reply };
}

const TYPOS = ["TYPO README.md", "TYPO docs/a.md", "TYPO docs/old/b.md"];
const IN_OLD = ["STYLE docs/old/b.md", "TYPO docs/old/b.md"];

test.each([
  ["/dismiss TYPO", TYPOS],
  ["/dismiss docs/old/**", IN_OLD],
  ["/dismiss `**/old/*.md`", IN_OLD],
  ["/reject docs/old/ It is frozen.", IN_OLD],
  ["/reject TYPO docs/** Names.", TYPOS.slice(1)],
  ["/reject TYPO docs Names.", TYPOS.slice(1)],
  ["/reject docs/old/** TYPO Names.", ["TYPO docs/old/b.md"]],
  ["/reject README.md docs say so", ["TYPO README.md"]],
  ["/mute TYPO We like it.", TYPOS],
  ["/mute typo docs/old/** Names.", ["TYPO docs/old/b.md"]],
  ["/mute `docs/old/**` It is frozen.", IN_OLD],
  ["/mute docs/old/** TYPO Names.", ["TYPO docs/old/b.md"]],
  ["/mute TYPO in our trade these are words", TYPOS],
  ["/mute TYPO - in docs/a.md and elsewhere, these are names", TYPOS],
  ["/reject docs/old/** Node.js is its name", IN_OLD],
  ["/reject docs/old/** API names", IN_OLD],
])("%j covers %j", async (body, removed) => {
  expect(await comment(body)).toMatchObject({ removed });
});

test.each([
  ["/reject typo is a name", "Did you mean `TYPO`?"],
  ["/reject TYPO dcos/** Names.", "`dcos/**` is neither"],
  ["/reject STYLE README.md Fine.", "`README.md` has no finding of `STYLE`"],
  ["/mute TYPOS Names.", "Did you mean `TYPO`?"],
  ["/mute TYPO dcos/** Names.", "`dcos/**` matches no file"],
  ["/mute TYPO in docs/old/** Names.", "`in docs/old/**` reads like a limit"],
  ["/mute TYPO only in docs Names.", "`only in docs` reads like a limit"],
  ["/mute TYPO STYLE docs/old/** Frozen.", "`STYLE` reads like a limit"],
  ["/mute docs/** TYPOS Names.", "`TYPOS` reads like a limit"],
  ["/mute docs/** !docs/a.md Frozen.", "`!docs/a.md` reads like a limit"],
  ["/reject TYPO in docs/old/** Names.", "reads like a limit"],
  ["/reject docs/** TYPOS Names.", "reads like a limit"],
  ["/reject all except README.md Names.", "reads like a limit"],
  ["/dismiss docs/** but not docs/a.md", "reads like a limit"],
  ["/mute TYPO docs/**", "It needs a reason"],
  ["/mute", "It names no rule or glob"],
  ["/unmute TYPO", "until the mute's file is deleted"],
])("%j does nothing, and says %j", async (body, text) => {
  expect(await comment(body)).toMatchObject({ removed: [], decisions: [], reply: expect.stringContaining(text) });
});

test("a folder that is named like a rule does not mute that rule everywhere", () => {
  const withFolder = { ...world, units: new Map([...world.units, ["style/a.md", {}]]) } as World;
  expect(readMuteScope(["style"], withFolder, "")).toEqual({ problem: expect.stringContaining("`./style`"), used: 1 });
  expect(readMuteScope(["./style"], withFolder, "")).toMatchObject({ scope: { rule: "*" } });
  expect(readMuteScope(["STYLE"], withFolder, "")).toMatchObject({ scope: { rule: "STYLE", glob: "**" } });
});

test("on a line of the diff, a rule's name only begins the reason", async () => {
  const { removed } = await comment("/reject TYPO is wrong here", { path: "README.md", line: 1, side: "new" });
  expect(removed.filter((name) => name !== "TYPO README.md")).toEqual([]);
});

test("the same mute twice is one decision, with the later reason", async () => {
  const { decisions } = await comment("/mute TYPO docs/** One.\n/mute TYPO docs/** Two.");
  expect(decisions).toMatchObject([{ rule: "TYPO", mute: "docs/**", reason: "Two." }]);
});

test("the reply offers /mute from a rule's third rejection", async () => {
  expect((await comment("/reject TYPO docs/** Names.")).reply).not.toContain("/mute");
  expect((await comment("/reject TYPO Names.")).reply).toContain("`/mute TYPO your reason`");
});

test.each([
  { rule: "TYPO", glob: "**" },
  { rule: "*", glob: "**/old/*.{md,mdx}" },
])("a mute of %j reads back from its file", (scope) => {
  const decision = muteDecision(scope, "Why: so.", new Date(0));
  expect(parseDecision(decision.file, formatDecision(decision))).toEqual(decision);
});

test("a mute cannot have a quote, which it would not keep to", () => {
  expect(() => parseDecision("a.yml", "mute: docs\nquote: teh\nreason: No.\n")).toThrow('cannot have "quote"');
});
