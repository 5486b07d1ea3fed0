import { expect, test } from "vitest";
import { Coverage } from "../../support/life/coverage.js";
import type { Edit, Event, Verb } from "../../support/life/events.js";
import { live } from "../../support/life/live.js";
import { useForge } from "../../support/scene.js";

// Short lives that random ones seldom meet, held to the same promises. Each comes after a first night, which fixes
// teh1x and teh2x on the first two lines of docs/a.md, and before a last one.

const stage = useForge();

const NIGHT: Event = { kind: "night" };
const MERGE: Event = { kind: "merge", method: "squash", deleteBranch: true };
const CLOSE: Event = { kind: "close", deleteBranch: false };

function edit(on: Edit["on"], what: Edit["edit"], page: string, position = 0): Event {
  return { kind: "edit", on, edit: what, page: `docs/${page}`, position };
}

function command(verb: Verb, typo: string): Event {
  return { kind: "command", verb, typo, answeredAtOnce: true };
}

const STORIES: Record<string, Event[]> = {
  "a fix that was undone is not made again when a conflict drops the rest of it": [
    edit("branch", "undo a correction", "a.md"),
    edit("base", "mark a line", "a.md", 1),
  ],
  "a commit after the closing goes on although the base edits a line that was fixed": [
    CLOSE,
    edit("branch", "add a line", "c.md"),
    edit("base", "mark a line", "a.md"),
  ],
  "a commit after the closing does not undo a fix that a person made on the base": [
    CLOSE,
    edit("branch", "add a line", "c.md"),
    edit("base", "correct a typo", "a.md"),
  ],
  "a commit after the closing goes on beside a fix that a person made on the base": [
    CLOSE,
    edit("base", "correct a typo", "a.md", 1),
    edit("branch", "add a line", "a.md", 1),
  ],
  "a redo makes a merged fix again that was undone on the base": [
    MERGE,
    edit("base", "undo a correction", "a.md"),
    NIGHT,
    command("redo", "teh1x"),
  ],
  "a fix that redoes a merged one is taken back like any other": [
    MERGE,
    command("redo", "teh1x"),
    NIGHT,
    command("reject", "teh1x"),
  ],
  "a commit that came by a person's merge goes when the base is rewritten": [
    edit("base", "add a line", "c.md"),
    { kind: "update the branch", method: "merge" },
    { kind: "rewrite the base" },
  ],
  "a commit that came by a person's rebase goes when the base is rewritten": [
    edit("base", "add a line", "c.md"),
    { kind: "update the branch", method: "rebase" },
    { kind: "rewrite the base" },
  ],
  "a closed pull request still counts when the base is rewritten and then renamed": [
    CLOSE,
    { kind: "rewrite the base" },
    { kind: "rename the base" },
  ],
  "a dismissal that waits in the journal ends when its page changes": [
    MERGE,
    edit("base", "add a line", "b.md"),
    NIGHT,
    command("dismiss", "teh3x"),
    edit("base", "add a typo", "b.md"),
  ],
  "a rejection outlives the revert of its merge, and no fix is made again": [
    command("reject", "teh1x"),
    MERGE,
    { kind: "revert the merge" },
    NIGHT,
    edit("base", "add a typo", "a.md"),
  ],
  "a rejection outlives the revert of its merge a night after the next pull request was closed": [
    MERGE,
    edit("base", "add a typo", "a.md", 3),
    NIGHT,
    command("reject", "teh4x"),
    MERGE,
    edit("base", "add a typo", "c.md"),
    NIGHT,
    CLOSE,
    NIGHT,
    { kind: "revert the merge" },
  ],
  "a revert counts that undoes no fix, whatever its message": [
    MERGE,
    edit("base", "add a typo", "a.md", 3),
    NIGHT,
    command("reject", "teh4x"),
    MERGE,
    { kind: "revert the merge" },
    { kind: "rewrite the base" },
  ],
  "a revert counts whose fix a person has made again, whatever its message": [
    MERGE,
    { kind: "revert the merge" },
    { kind: "rewrite the base" },
    edit("base", "correct a typo", "a.md"),
  ],
  "a redo that waits for the night outlives a revert": [
    edit("branch", "undo a correction", "a.md"),
    NIGHT,
    edit("base", "add a typo", "c.md"),
    NIGHT,
    MERGE,
    command("redo", "teh1x"),
    { kind: "revert the merge" },
  ],
  "a person's correction of a rejected typo stays when a conflict drops the rest of the fix": [
    command("reject", "teh1x"),
    edit("branch", "correct a typo", "a.md"),
    edit("base", "mark a line", "a.md", 1),
  ],
  "a person's correction of a rejected typo goes on after the closing": [
    command("reject", "teh1x"),
    CLOSE,
    edit("branch", "correct a typo", "a.md"),
  ],
  "a person's correction of an undone fix stays when the rest of the fix is rejected": [
    edit("branch", "undo a correction", "a.md"),
    NIGHT,
    edit("branch", "correct a typo", "a.md"),
    command("reject", "teh2x"),
  ],
  "a fix that a conflict drops is not made again once it is dismissed": [
    edit("base", "mark a line", "a.md"),
    command("dismiss", "teh1x"),
    NIGHT,
    edit("base", "add a line", "a.md", 3),
  ],
  "a dismissal holds that is given after the first pull request was closed": [
    CLOSE,
    edit("base", "add a line", "a.md", 3),
    command("dismiss", "teh1x"),
  ],
  "a dismissal holds that is given a night after the first pull request was closed": [
    CLOSE,
    NIGHT,
    edit("base", "add a line", "a.md", 3),
    command("dismiss", "teh1x"),
  ],
  "a dismissal outlives a closed pull request that took back a merged fix in its page": [
    command("dismiss", "teh1x"),
    MERGE,
    command("reject", "teh2x"),
    CLOSE,
  ],
  "dismissals outlive a closed pull request in which a person edited their page": [
    edit("branch", "add a line", "a.md", 3),
    NIGHT,
    command("dismiss", "teh1x"),
    command("dismiss", "teh2x"),
    CLOSE,
  ],
  "a page that was judged after a closing is not judged again when an earlier merge is reverted": [
    edit("base", "mark a line", "a.md"),
    { kind: "close", deleteBranch: true },
    edit("base", "add a typo", "c.md"),
    NIGHT,
    edit("base", "add a line", "a.md", 3),
    NIGHT,
    MERGE,
    edit("base", "add a typo", "a.md", 3),
    NIGHT,
    CLOSE,
    NIGHT,
    edit("base", "correct a typo", "a.md"),
    edit("base", "correct a typo", "a.md"),
    edit("base", "correct a typo", "a.md"),
    NIGHT,
    { kind: "revert the merge" },
  ],
  "a person's correction after the closing goes on, where they had undone that fix before it": [
    edit("branch", "mark a line", "a.md", 477),
    NIGHT,
    edit("branch", "undo a correction", "a.md", 160),
    edit("base", "add a typo", "a.md", 103),
    CLOSE,
    edit("branch", "correct a typo", "a.md", 20),
    edit("branch", "add a line", "c.md"),
  ],
};

test.each(Object.entries(STORIES))("%s", (_, events) =>
  live(stage, new Coverage(), async (life) => {
    for (const event of events) expect(await life.play(event), "git allowed the event").toBe(true);
  }),
);

test("a fix that was undone on the branch is no longer listed once a revert has taken its line away", () =>
  live(stage, new Coverage(), async (life) => {
    const listed = () => life.situation().view.head?.findings.map(({ typo }) => typo);
    for (const event of [edit("branch", "add a typo", "c.md"), MERGE, NIGHT]) await life.play(event);
    expect(listed()).toContain("teh4x");

    await life.play({ kind: "revert the merge" });
    await life.play(edit("branch", "undo a correction", "c.md"));
    await life.play(NIGHT);

    expect(listed()).not.toContain("teh4x");
  }));
