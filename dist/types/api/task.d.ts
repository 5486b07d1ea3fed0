import type { FileKind } from "./../core/snapshot.js";
import type { Agent, AgentSettings } from "./agent.js";
import type { Awaitable, List, Phase } from "./basic-types.js";
export type Unit = {
key: string;
path?: string;
/** A list of keys. The unit waits while one of those is due, has failed, or has a finding that is not fixed. */
after?: unknown;
/** A list of folders or files. Units whose areas overlap never run at the same time. */
areas?: unknown;
overrides?: UnitOverrides;
};
/** What one unit has in place of the task's settings. */
export type UnitOverrides = {
maxFixFiles?: number;
maxFixLines?: number;
/** A fix has to stay within these as well as the task's. */
writes?: readonly string[];
/** Shell commands, run after the task's own. */
verify?: readonly string[];
/** The unit starts only while fewer than this many are in progress. */
concurrency?: number;
agent?: {
model?: string;
} & Pick<AgentSettings, "thinkingLevel" | "timeout" | "maxTurns">;
};
export type FileUnit = {
key: string;
path: string;
};
export type FilePayload = {
path: string;
content: string;
};
export type Finding = {
ruleId: string;
detail: string;
/** Tells this finding from others of its rule in the unit. Default: the quote's hash. */
discriminator?: string;
/** The offending text, copied from the unit's file. */
quote?: string;
/** Says which is meant where the quote stands several times. Without it, all of them are. */
line?: number;
/** Says that exactly: where the quote starts in the file's text. */
offset?: number;
/** The text that takes the quote's place. Unless the task has its own `fix`, the runner makes this edit. */
replacement?: string;
/** False for a finding that is only to be reported. */
fixable?: boolean;
};
/** A finding that an earlier judging left open. */
export type KnownFinding = Finding & {
id: string;
discriminator: string;
};
export type PriorDecision = {
unit: string;
rule: string;
discriminator?: string;
quote?: string;
fragment?: string;
finding?: string;
reason: string;
/** The text that it was about has gone. */
expired: boolean;
};
export type Files = {
/** Regular files, sorted. With `all`, also links, submodules and LFS files. */
list(globs: List, options?: {
ignore?: List;
all?: boolean;
}): Promise<string[]>;
/** The text as git would commit it, with any byte-order mark. Also reads a file that git ignores. */
read(path: string): Promise<string>;
/** True for a file or a directory of the snapshot, so false for what git ignores. */
exists(path: string): Promise<boolean>;
kind(path: string): Promise<FileKind | undefined>;
/** In bytes, without reading the file. */
size(path: string): Promise<number>;
/** Makes the unit due when a file that matches is added, changed or removed. It reads none of them. */
watch(globs: List): void;
};
export type Repo = Files & {
/** The target's root, from the top of the repository; "" where they are the same. */
root: string;
/** The same files, with paths from the top of the repository. */
top: Files;
/** Runs `use` with a copy of the snapshot at `root`, for libraries that read files themselves. */
onDisk<T>(use: (root: string) => Awaitable<T>): Promise<T>;
};
export type WritableRepo = Repo & {
write(path: string, text: string): Promise<void>;
remove(path: string): Promise<void>;
};
/** The settings in force, after the target's entry has replaced the task's own. */
export type TaskFacts = {
id: string;
instance: string;
title: string;
/** Each rule's description, or "" where it has none. */
rules: Readonly<Record<string, string>>;
context: readonly string[];
writes: readonly string[];
/** The shell commands that check a fix: those that are set, or else those that `findVerify` found. */
verify: readonly string[];
};
export type PrepareInput<Options = Record<string, unknown>, R extends Repo = Repo> = {
repo: R;
/** Runs in the target's root on the snapshot's files. Throws on failure, or after `timeout` ms. */
exec(command: string, args?: readonly string[], options?: {
timeout?: number;
}): Promise<{
output: string;
}>;
agent: Agent;
hash(text: string): string;
normalise(text: string): string;
options: Options;
task: TaskFacts;
phase: Phase;
log(message: string): void;
/** Counts what `prepare` or `judge` had to leave unchecked, such as "generated tables". The result gives the totals. */
unchecked(what: string, count?: number): void;
signal: AbortSignal;
};
export type ScopeInput<Options = Record<string, unknown>, Shared = unknown> = PrepareInput<Options> & {
shared: Shared;
include: string[];
exclude: string[];
};
export type UnitInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit, R extends Repo = Repo> = PrepareInput<Options, R> & {
shared: Shared;
unit: U;
};
export type JudgeInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit, Payload = FilePayload> = UnitInput<Options, Shared, U> & {
payload: Payload;
/** The files at the commit on which the unit was last judged. Undefined if there is none, or it cannot be had. */
previous?: Repo;
priorDecisions: PriorDecision[];
openFindings: KnownFinding[];
/** The task's latest 20 decisions, on any unit, oldest first. */
recentDecisions: Omit<PriorDecision, "expired">[];
};
export type FixInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit, F extends Finding = Finding> = UnitInput<Options, Shared, U, WritableRepo> & {
findings: F[];
previous?: Repo;
/** Why the last try was refused, or a reviewer's note. */
feedback?: string;
/** Decisions that hold. A fix that touches the quote of one is refused. */
priorDecisions: PriorDecision[];
};
/** One file as it is, and as it would be after one edit alone. A file that does not exist is "". */
export type GuardInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit> = UnitInput<Options, Shared, U> & {
path: string;
before: string;
after: string;
};
/** Nothing allows the edit. `text` is the unit's file with the edit completed, as where a title needs a longer underline. */
export type GuardResult = {
refused: string;
} | {
text: string;
} | undefined | void;
export type VerifyInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit> = UnitInput<Options, Shared, U, WritableRepo> & {
files: string[];
};
/** How an attempt at a unit came out. `findings` are those of its first judging. */
export type TurnResult<F extends Finding = Finding> = {
findings: F[];
} & ({
kind: "clean" | "reported" | "fixed";
}
/** `fix` returned `{ declined: reason }`. */
| {
kind: "declined";
reason: string;
}
/** `size` is given where the fix was too large. */
| {
kind: "discarded";
reason: string;
size?: {
files: number;
lines: number;
};
});
export type ConcludeInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit, F extends Finding = Finding> = UnitInput<Options, Shared, U, WritableRepo> & {
result: TurnResult<F>;
/** What a reviewer said in asking for a redo. */
note?: string;
};
export type Conclusion = {
/** The first line of the commit's message. */
subject?: string;
/** Gives the unit another attempt: "now" because the bookkeeping changed it, or "last", once, after all other work. */
again?: "now" | "last";
};
/** One item of a finite task, for reports. */
export type ProgressItem = {
key: string;
title: string;
done: boolean;
after?: string[];
};
/** The settings that are data, which a target's entry may replace. */
export type Settings = {
title?: string;
ruleIds?: readonly string[];
rules?: Readonly<Record<string, string>>;
include?: List;
exclude?: List;
writes?: List;
/** Globs of the files that only `conclude` changes. The agent does not see them. */
bookkeeping?: List;
maxUnits?: number;
/** Units in a row that fail, or whose fix is discarded, before the task stops. */
maxFailures?: number;
maxPending?: number;
context?: List;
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
