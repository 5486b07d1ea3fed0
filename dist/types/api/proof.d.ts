import type { Finding, Repo, Unit, UnitInput } from "./task.js";
/** What a check has shown. Reviewers see it beside the fix. */
export type Proof = {
/** One plain sentence, such as "The new test fails if `<` becomes `<=`." */
says: string;
command?: string;
/** What the command printed. Its last line is shown. */
output?: string;
};
export type ProveFindingInput<Options, Shared, U extends Unit, F extends Finding> = UnitInput<Options, Shared, U> & {
finding: F;
};
export type ProveFindingResult<F extends Finding = Finding> = 
/** It is false, and is not reported. */
{
disproved: string;
}
/** It is reported with this reason, and no fix is tried. */
| {
declined: string;
}
/** It is real. This is what `fix` and `proveFix` get, so it may have more fields than the judge gave. */
| {
proved: F;
} | undefined;
/** `repo` has the fix, which has passed `verify`. */
export type ProveFixInput<Options, Shared, U extends Unit, F extends Finding> = UnitInput<Options, Shared, U> & {
findings: F[];
/** The paths that the fix changed. */
files: string[];
/** The same tools on the files without the fix. */
before: {
repo: Repo;
} & Pick<UnitInput<Options, Shared, U>, "exec" | "runVerify">;
};
export type ProveFixResult = 
/** The fix goes back for repair. */
{
refused: string;
}
/** The fix is dropped, with no repair. */
| {
declined: string;
}
/** One for each of `findings`, in their order. A finding that has none stays open. */
| {
proofs: (Proof | undefined)[];
};
