import type { Awaitable, List } from "./basic-types.js";
/** With no `unit`, any will do. With a `quote`, the finding's own quote must overlap it. */
export type ExpectedFinding = {
unit?: string;
rule: string;
quote?: string;
};
/** What a task did on a case, for an assertion to look at. */
export type CaseRun = {
name: string;
findings: (ExpectedFinding & {
unit: string;
detail: string;
fixed: boolean;
})[];
/** The files that fixes changed. */
changed: string[];
/** A file's text, or undefined where there is none. */
before(path: string): Promise<string | undefined>;
after(path: string): Promise<string | undefined>;
};
/** From 0 to 1. True is 1 and false is 0. */
export type Score = number | boolean | {
score: number;
reason?: string;
};
/** A question that an agent scores, or code that gives the score itself. */
export type Assertion = string | {
question: string;
passThreshold?: number;
} | {
name: string;
score(run: CaseRun): Awaitable<Score>;
passThreshold?: number;
};
/** What a `case.yml` holds, with the case's name and its files. */
export type Case = {
name: string;
files: Record<string, string>;
/** All the files one commit earlier. The task is run on those first. */
previous?: Record<string, string>;
findings?: readonly ExpectedFinding[];
after?: Record<string, {
contains?: List;
lacks?: List;
}>;
assertions?: readonly Assertion[];
passThreshold?: number;
options?: Record<string, unknown>;
verify?: List;
};
/** The default export of a module in a task's `cases/`. */
export type Cases = {
cases?: readonly Case[] | (() => Awaitable<readonly Case[]>);
/** Added to every case of the task, also those in folders. */
assertions?: readonly Assertion[] | ((to: {
name: string;
}) => Awaitable<readonly Assertion[]>);
};
/** Returns its argument. */
export declare function defineCases(cases: Cases): Cases;
