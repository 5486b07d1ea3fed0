import type { LineRange } from "./../core/line-range.js";
import type { Finding, FixInput, JudgeInput, Unit } from "./task.js";
/** A finding that the second look is asked about. */
export type FindingToCheck = Pick<Finding, "ruleId" | "quote" | "detail"> & {
/** Each change that was made for it, with a few words around. Empty if it has no fix in the unit's file. */
changes: {
before: string;
after: string;
}[];
/** A fix was made for it, in whichever file. */
fixed: boolean;
};
/** Narrows a judging down. */
export type Focus = {
/** The passages of the payload's text that matter. Without them, all of it does. */
lines?: LineRange[];
/** What has changed in the other files that the judge saw last time. */
evidence?: {
path: string;
diff: string;
}[];
/** Makes the judging a second look at these findings. */
toCheck?: FindingToCheck[];
/** For a second look: what the fix has changed in other files, as a diff. */
elsewhere?: string;
};
/** `index` is into `toCheck`. */
export type Dispute = {
index: number;
about: "finding" | "change";
reason: string;
};
export type DefaultJudgeInput = JudgeInput<Record<string, unknown>, unknown, Unit, unknown> & {
focus?: Focus;
/** A finding's `replacement` would be applied. */
takesEdits: boolean;
};
export type DefaultJudgeResult = {
findings: Finding[];
disputes: Dispute[];
};
export type DefaultFixInput = FixInput<Record<string, unknown>, unknown, Unit> & {
/** The passages of the unit's file that hold the findings, where those are enough to show. */
lines?: LineRange[];
};
/** A finding that the fix left on purpose. `index` is into its `findings`. */
export type LeftFinding = {
index: number;
reason: string;
};
