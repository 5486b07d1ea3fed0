import { describe, expect, test } from "vitest";
import { tidy } from "../../src/state/entry.js";
import {
  forgetJudging,
  postponeFix,
  recordDeletion,
  recordFailedAttempt,
  recordJudging,
  recordSkip,
} from "../../src/state/transitions/attempt.js";
import { dropFix, followOwnChange, markDue, markShard, removeMergedFixes } from "../../src/state/transitions/fixes.js";
import { mergeStates } from "../../src/state/transitions/merge-states.js";
import {
  correctFutureTimes,
  fillInHash,
  forgetDeletedDecisions,
  recordGone,
  recordRename,
  recordUndone,
  UNDONE_MESSAGE,
} from "../../src/state/transitions/reconcile.js";
import { dismissFinding, dismissOnClosing, rejectFinding, requestRedo } from "../../src/state/transitions/review.js";
import { decision, finding, fixedFinding, fixOf, NOW, PAGE, pastEdit } from "../support/entries.js";

function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const open = finding("wierd");
const fixed = fixedFinding("teh");
const judged = { version: "v", at: NOW.toISOString() };

/** One finding is open and one is fixed. It is frozen, so a transition that changes its argument throws. */
const entry = frozen({
  baseline: "h2",
  judged,
  findings: [open, fixed],
  fixes: [fixOf([fixed])],
  editHistory: [pastEdit(fixed)],
});
const quotes = ({ findings = [] }) => findings.map(({ quote, fix }) => (fix ? `${quote} (fixed)` : quote)).sort();
const judging = (more = {}) => ({ hash: "h3", texts: [""], judged, findings: [], hiddenBy: [], ...more });

describe("an attempt", () => {
  test("closes open findings that are not reported again, and keeps those with a fix", () => {
    const next = recordJudging(entry, judging({ findings: [finding("recieve")] }));
    expect(quotes(next)).toEqual(["recieve", "teh (fixed)"]);
    expect(next).toMatchObject({ baseline: "h3", fixes: entry.fixes, editHistory: entry.editHistory });
  });

  test("ends every reason to take the unit again or to leave it", () => {
    const on = { hash: "h2", version: "v" };
    const reasons = { dueAgain: {}, unfinishedFix: [{}], reportedOnly: true, failure: on, skipped: on };
    expect(tidy(recordJudging(reasons, judging()))).toEqual({ baseline: "h3", judged });
  });

  test("ends a dismissal once the unit has another hash", () => {
    const dismissed = { dismissals: [{ finding: open, fragment: "h2" }], undone: [open.id] };
    expect(recordJudging(dismissed, judging({ hash: "h2" }))).toMatchObject(dismissed);
    expect(recordJudging(dismissed, judging())).toMatchObject({ dismissals: [], undone: [] });
  });

  test("lists an expired decision as hiding something only while a fix could be made again", () => {
    const rejected = { decisions: [decision({ quote: "teh", fragment: "h1" })], hiddenBy: ["one.yml"] };
    expect(recordJudging(rejected, judging({ texts: ["teh"] })).hiddenBy).toEqual(["one.yml"]);
    expect(recordJudging(rejected, judging()).hiddenBy).toEqual([]);
    expect(recordJudging({ ...rejected, editHistory: [pastEdit(fixed)] }, judging()).hiddenBy).toEqual(["one.yml"]);
  });

  test.each([
    ["h2", "v", 3],
    ["other", "v", 1],
    ["h2", "other", 1],
  ])("that fails at the hash %s and the version %s is failure number %i", (hash, version, count) => {
    const failedTwice = { failure: { hash: "h2", version: "v", count: 2, at: "" } };
    const { failure } = recordFailedAttempt(failedTwice, { hash, version }, NOW);
    expect(failure).toEqual({ hash, version, count, at: NOW.toISOString() });
  });

  test("that is skipped forgets earlier failures", () => {
    const on = { hash: "h2", version: "v" };
    expect(tidy(recordSkip({ failure: on }, on, "too large"))).toEqual({ skipped: { ...on, reason: "too large" } });
  });

  test("whose fix is cut short keeps the reviewer's note for the next", () => {
    const before = { dueAgain: { reviewerNote: "Shorter." } };
    const next = postponeFix(recordJudging(before, judging()), before, [{ ruleId: "TYPO" }]);
    expect(next).toMatchObject({ baseline: "h3", ...before, unfinishedFix: [{ ruleId: "TYPO" }] });
  });

  test.each([recordDeletion, recordGone, forgetJudging])("%o keeps the fix under review, but no baseline", (change) => {
    const next = change(entry);
    expect([quotes(next), next.fixes, next.baseline]).toEqual([["teh (fixed)"], entry.fixes, undefined]);
  });
});

describe("a reviewer", () => {
  test("who rejects leaves a decision in the place of the finding and its fix", () => {
    const next = rejectFinding(entry, fixed.id, decision());
    expect(quotes(next)).toEqual(["wierd"]);
    expect(next).toMatchObject({ fixes: [], decisions: [decision()], hiddenBy: ["one.yml"] });
  });

  test("who rejects again replaces the decision, and one who rejects a dismissed finding ends the dismissal", () => {
    const dismissed = dismissFinding(rejectFinding(entry, fixed.id, decision()), open, "h2");
    const next = rejectFinding(dismissed, open.id, decision({ reason: "Still a name." }));
    expect(next).toMatchObject({ dismissals: [], decisions: [{ reason: "Still a name." }] });
  });

  test("who dismisses a fix keeps it from being made again, unlike one who dismisses an open finding", () => {
    const dismissals = [{ finding: finding("teh"), fragment: "h1" }];
    expect(dismissFinding(entry, fixed, "h1")).toEqual(expect.objectContaining({ dismissals, undone: [fixed.id] }));
    expect(dismissFinding(entry, open, "h2").undone).toBeUndefined();
  });

  test("who answers a finding whose fix was dropped, or closes its pull request, keeps that fix from being made again", () => {
    const dropped = dropFix(entry, entry.fixes[0]);
    const fate = (next) => [tidy(next).toFixAgain, tidy(next).undone];
    expect(fate(dismissFinding(dropped, finding("teh"), "h3"))).toEqual([undefined, [fixed.id]]);
    expect(fate(dismissOnClosing(dropped, {}, { pullRequest: 7 }))).toEqual([undefined, [fixed.id]]);
    expect(fate(rejectFinding(dropped, fixed.id, decision()))).toEqual([undefined, undefined]);
    expect(fate(requestRedo(dropped, fixed.id, "Otherwise."))).toEqual([undefined, undefined]);
  });

  test("who asks for a redo allows the same fix again, ends a wait, and adds to earlier notes", () => {
    const waiting = { ...dismissFinding(entry, fixed, "h1"), failure: {}, dueAgain: { reviewerNote: "One." } };
    expect(tidy(requestRedo(waiting, fixed.id, "Two."))).toEqual({
      baseline: "h2",
      judged,
      findings: [open],
      dueAgain: { reviewerNote: "One.\nTwo." },
      toRedo: [fixed.id],
    });
  });

  test("who gives no note still makes the unit due, and marking it due again keeps a note", () => {
    expect(tidy(requestRedo({}, "id", ""))).toEqual({ dueAgain: {} });
    expect(markDue(requestRedo({}, "id", "Note.")).dueAgain).toEqual({ reviewerNote: "Note." });
  });

  test.each([
    [{}, "h1", "h1"],
    [{ baseHasFix: true }, "h2", "h2"],
    [{ editedOnBranch: true }, "h1", undefined],
  ])("who closes the pull request (%j) dismisses only its own findings", (how, baseline, fragment) => {
    const next = dismissOnClosing(entry, { findings: [open] }, { pullRequest: 7, ...how });
    expect([quotes(next), next.baseline, next.fixes, next.undone]).toEqual([
      ["wierd"],
      baseline,
      undefined,
      [fixed.id],
    ]);
    expect(next.dismissals).toEqual([{ finding: finding("teh"), fragment, closed: 7 }]);
  });

  test("who closes it ends no dismissal that held at its last commit, judged or not", () => {
    const dismissals = ["h2", "unjudged", "older"].map((fragment) => ({ finding: finding(fragment), fragment }));
    const next = dismissOnClosing({ ...entry, dismissals }, {}, { pullRequest: 7, lastHash: "unjudged" });
    expect(next.dismissals.slice(0, 3).map(({ fragment }) => fragment)).toEqual(["h1", undefined, "older"]);
  });
});

describe("between runs", () => {
  test("a fix that a person undid is open, and says why it is not made again", () => {
    const next = recordUndone(entry, new Set([fixed.id]));
    expect(next).toMatchObject({ findings: [open, { fix: undefined, notFixed: UNDONE_MESSAGE }], undone: [fixed.id] });
  });

  test("a fix that we dropped ourselves may be made again, after a new judging", () => {
    const next = dropFix(entry, entry.fixes[0]);
    expect([quotes(next), next.baseline, next.fixes, next.editHistory]).toEqual([["teh", "wierd"], undefined, [], []]);
    expect([next.toFixAgain, next.judged]).toEqual([[fixed.id], judged]);
  });

  test("a dropped fix adds to those to make again, apart from what a person undid", () => {
    const fix = fixOf([{ id: "c" }, { id: "undone" }, { id: "a" }]);
    const editHistory = [pastEdit({ id: "undone" })];
    const next = dropFix({ fixes: [fix], toFixAgain: ["b", "c"], undone: ["undone"], editHistory }, fix);
    expect(next).toMatchObject({ fixes: [], toFixAgain: ["a", "b", "c"], undone: ["undone"], editHistory });
  });

  test("a time in the future becomes now, unless clocks may just differ by that much", () => {
    const inMinutes = (minutes: number) => new Date(NOW.getTime() + minutes * 60_000).toISOString();
    const timed = (judgedIn: number, failedIn: number) =>
      frozen({ judged: { version: "v", at: inMinutes(judgedIn) }, failure: { count: 2, at: inMinutes(failedIn) } });
    expect(correctFutureTimes(timed(6, -60), NOW)).toEqual(timed(0, -60));
    expect(correctFutureTimes(timed(-60, 6), NOW)).toEqual(timed(-60, 0));
    const close = timed(4, 4);
    expect(correctFutureTimes(close, NOW)).toBe(close);
  });

  test("deleting a decision makes the unit due and allows the fix again", () => {
    const rejected = rejectFinding(entry, fixed.id, decision({ file: `${fixed.id}.yml` }));
    expect(forgetDeletedDecisions(rejected)).toBe(rejected);
    const next = forgetDeletedDecisions({ ...rejected, decisions: undefined });
    expect([next.hiddenBy, next.editHistory, next.dueAgain]).toEqual([[], [], {}]);
  });

  test("a hash is filled in for all but a hand-written decision with a quote", () => {
    const decisions = [{}, { quote: "teh" }, { quote: "teh", finding: "id" }, { fragment: "h1" }].map(decision);
    const hashes = fillInHash({ decisions }, "h2").decisions.map(({ fragment }) => fragment);
    expect(hashes).toEqual(["h2", undefined, "h2", "h1"]);
  });

  test("our own change moves on only what rests on the old hash", () => {
    const decisions = [{ fragment: "h1" }, { fragment: "h0" }, { fragment: "h1", quote: "teh" }].map(decision);
    const next = followOwnChange({ decisions, dismissals: [{ finding: open, fragment: "h1" }] }, "h1", "h2");
    expect([...next.decisions, ...next.dismissals].map(({ fragment }) => fragment)).toEqual(["h2", "h0", "h1", "h2"]);
  });

  test("a rename takes decisions and dismissals along, under new ids, and leaves the fix", () => {
    const answered = { ...dismissFinding(entry, open, "h2"), undone: [open.id], decisions: [decision()] };
    const { old, renamed } = recordRename(answered, { key: "b.md", path: "b.md" });
    const [{ finding: moved }] = renamed.dismissals;
    expect(moved.id).not.toBe(open.id);
    expect([moved.unit, renamed.undone, renamed.decisions[0].unit]).toEqual(["b.md", [moved.id], "b.md"]);
    expect([quotes(old), old.decisions]).toEqual([["teh (fixed)"], undefined]);
  });

  test("a merge removes the very fix that was merged, and not a later one of the same finding", () => {
    const state = { units: new Map([[PAGE, entry]]), memory: {} };
    expect(quotes(removeMergedFixes(state, [open, fixed]).units.get(PAGE))).toEqual(["wierd"]);
    expect(removeMergedFixes(state, [{ ...fixed, fix: { ...fixed.fix, fixedAt: "earlier" } }])).toBe(state);
  });

  test("only a shard's new fixes get its mark", () => {
    const grown = { fixes: [...entry.fixes, fixOf([open], { id: "new" })] };
    expect(markShard(grown, entry, "2/4").fixes.map(({ shard }) => shard)).toEqual([undefined, "2/4"]);
  });
});

describe("merging two states", () => {
  const merge = (...entries) =>
    mergeStates(...entries.map((each) => ({ units: new Map([[PAGE, each]]), memory: {} }))).units.get(PAGE);

  test("keeps what each side added, and drops what either removed", () => {
    const ancestor = { findings: [finding("old")] };
    const merged = merge(ancestor, { findings: [finding("old"), finding("ours")] }, { findings: [finding("theirs")] });
    expect(quotes(merged)).toEqual(["ours", "theirs"]);
  });

  test("takes a judging whole from one side, which is ours if both have judged", () => {
    const theirs = { baseline: "theirs", evidence: { "read:b": "1" } };
    expect(merge({ baseline: "old" }, { baseline: "ours" }, theirs)).toEqual({ baseline: "ours" });
    expect(merge({ baseline: "old" }, { baseline: "old", undone: ["a"] }, theirs)).toEqual({
      ...theirs,
      undone: ["a"],
    });
  });

  test("lets the base's edit of a decision win", () => {
    const sides = ["Old.", "Ours.", "Theirs."].map((reason) => ({ decisions: [decision({ reason })] }));
    expect(merge(...sides).decisions).toEqual([decision({ reason: "Theirs." })]);
  });
});
