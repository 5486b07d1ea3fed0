import fc from "fast-check";

const choice = fc.nat(11);
const event = <const Kind extends string, Fields extends Record<string, fc.Arbitrary<unknown>>>(
  weight: number,
  kind: Kind,
  fields: Fields,
) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});

const edits = [
  "add a typo",
  "add a typo",
  "add a line",
  "mark a line",
  "mark a line",
  "correct a typo",
  "undo a fix",
] as const;
export type Edit = (typeof edits)[number];

/** What can happen to a repository. Numbers choose among whatever there is at the time; an event that cannot happen is passed over. */
export const events = fc.oneof(
  event(9, "night", {}),
  event(1, "night", { meanwhile: fc.constantFrom("merge", "close") }),
  event(6, "edit the base", { edit: fc.constantFrom(...edits), page: choice, line: choice }),
  event(4, "edit the branch", { edit: fc.constantFrom(...edits), page: choice, line: choice }),
  event(1, "update the branch", { how: fc.constantFrom("merge", "rebase") }),
  event(1, "rewrite the base", {}),
  event(5, "command", {
    verb: fc.constantFrom("reject", "reject", "dismiss", "redo"),
    finding: choice,
    answeredAtOnce: fc.boolean(),
  }),
  event(2, "merge", { method: fc.constantFrom("merge", "squash", "rebase"), deleteBranch: fc.boolean() }),
  event(2, "close", { deleteBranch: fc.boolean() }),
);
