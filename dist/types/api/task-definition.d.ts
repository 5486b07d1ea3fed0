import type { AgentSettings } from "./agent.js";
import type { Awaitable, JsonSchema, List } from "./basic-types.js";
import type { LinterSetting } from "./linter.js";
import type { ProveFindingInput, ProveFindingResult, ProveFixInput, ProveFixResult } from "./proof.js";
import type { ConcludeInput, Conclusion, FilePayload, FileUnit, Finding, FixInput, GuardInput, GuardResult, JudgeInput, PrepareInput, ProgressItem, ScopeInput, Unit, UnitInput, VerifyInput } from "./task.js";
/** The settings that are data, which a target's entry may replace. */
export type Settings = {
title?: string;
ruleIds?: readonly string[];
rules?: Readonly<Record<string, string>>;
/** Takes the judge's place. The task then needs no rules and no instructions. */
linter?: LinterSetting;
include?: List;
exclude?: List;
writes?: List;
/** Globs of the files that only `conclude` changes. The agent does not see them. */
bookkeeping?: List;
maxUnits?: number;
/** Units in a row that fail, or whose fix is discarded, before the task stops. */
maxFailures?: number;
/** The most findings that one pull request lists. The others wait. */
maxPending?: number;
context?: List;
/** Files such as AGENTS.md, which only the fix conversation is shown. Changing one makes no unit due. */
conventions?: List;
/** Shell commands whose changes to a fix's own files join the fix, before `verify`. */
format?: List;
/** With "changes", the default judge is sent only what has changed since the unit was last judged. */
judges?: "whole" | "changes";
/** New findings that get no fix are given a second look too, and are dropped if it disputes them. */
confirm?: boolean;
recheckAfter?: number;
maxAge?: number;
concurrency?: number;
maxFixFiles?: number;
maxFixLines?: number;
maxFixShrink?: number;
/** A fix may add lines and files, but change or remove none. */
addOnly?: boolean;
verifyTimeout?: number;
/** Seconds that a hook may go on for with no conversation or command in progress. */
hookTimeout?: number;
repairs?: number;
sandbox?: {
network?: boolean;
read?: List;
env?: List | Record<string, string>;
};
pullRequest?: {
title?: string;
labels?: List;
reviewers?: List;
draft?: boolean;
};
commit?: {
prefix?: string;
signoff?: boolean;
};
agent?: AgentSettings;
};
export type Task<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit, Payload = FilePayload, F extends Finding = Finding> = Settings & {
id: string;
defaultOptions?: Options;
/** More fields that the default judge asks for in each finding, as JSON Schemas by their names. */
findingFields?: Readonly<Record<string, JsonSchema>>;
/** Gives paths or globs. Where one leads into another repository's checkout, `repo` and the agent can read its files. */
findCheckouts?(input: PrepareInput<NoInfer<Options>>): Awaitable<List | undefined>;
prepare?(input: PrepareInput<NoInfer<Options>>): Awaitable<Shared>;
/** Stands for what `prepare` worked out from the files. Every unit is due when it changes. */
sharedHash?(input: PrepareInput<NoInfer<Options>> & {
shared: NoInfer<Shared>;
}): Awaitable<string>;
/** Picks the units among the files that `include` and `exclude` leave, where there is no `scope`. */
filterFiles?(input: PrepareInput<NoInfer<Options>> & {
shared: NoInfer<Shared>;
paths: string[];
include: string[];
}): Awaitable<readonly string[]>;
scope?(input: ScopeInput<NoInfer<Options>, NoInfer<Shared>>): Awaitable<readonly U[]>;
contentHash?(input: UnitInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>>): Awaitable<string>;
payload?(input: UnitInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>>): Awaitable<Payload>;
judge?(input: JudgeInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>, NoInfer<Payload>>): Awaitable<readonly F[]>;
/** May return `{ refused: reason }`, which goes back for repair as any refusal does, or `{ declined: reason }`, which does not. */
fix?(input: FixInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>, NoInfer<F>>): unknown;
/** Asked about each edit alone, before any other check. */
guard?(input: GuardInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>>): Awaitable<GuardResult>;
/** Asked about each finding before a fix is paid for, once `verify` is known to pass on the untouched files. */
proveFinding?(input: ProveFindingInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>, NoInfer<F>>): Awaitable<ProveFindingResult<NoInfer<F>>>;
/** Asked about a fix that has passed `verify`. */
proveFix?(input: ProveFixInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>, NoInfer<F>>): Awaitable<ProveFixResult>;
/** Runs once before the first due unit is taken. Throws to refuse the run. */
preflight?(input: PrepareInput<NoInfer<Options>> & {
shared: NoInfer<Shared>;
}): unknown;
/** Ends each attempt at a unit, one at a time, and may change the `bookkeeping` files. `scope` then runs again. */
conclude?(input: ConcludeInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>, NoInfer<F>>): Awaitable<Conclusion | undefined>;
/** Lists every item of a finite task, done or not. */
progress?(input: PrepareInput<NoInfer<Options>> & {
shared: NoInfer<Shared>;
}): Awaitable<readonly ProgressItem[]>;
/** Finds the shell commands to verify with, where no `verify` is set. If it finds none, the task only reports. */
findVerify?(input: PrepareInput<NoInfer<Options>>): Awaitable<List | undefined>;
/** Finds the project's formatters, and checks to run with `verify`. Only those that pass on the untouched files are used. */
findChecks?(input: PrepareInput<NoInfer<Options>> & {
shared: NoInfer<Shared>;
}): Awaitable<{
format?: List;
checks?: List;
} | undefined>;
verify?: List | ((input: VerifyInput<NoInfer<Options>, NoInfer<Shared>, NoInfer<U>>) => unknown);
};
export type TargetEntry = Settings & {
/** The task that this instance runs. Default: the entry's key. */
task?: string;
enabled?: boolean;
options?: Record<string, unknown>;
verify?: List;
};
export type Target = {
slug?: string;
root?: string;
tasks: Record<string, TargetEntry | null>;
};
