import type { FileKind } from "./../core/snapshot.js";
import type { Agent, AgentSettings } from "./agent.js";
import type { Awaitable, JsonSchema, List, Phase } from "./basic-types.js";
import type { ExecOptions, ExecResult, RunVerifyOptions, VerifyResult } from "./commands.js";
import type { History } from "./history.js";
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
/** What the state remembers of a unit. */
export type KnownUnit = {
key: string;
/** As it was last judged. Undefined if no judging of it stands. */
hash?: string;
/** It has no finding, unmerged fix or decision, and is owed no other try. So it may leave the scope with no loss. */
settled: boolean;
/** Those that have no fix. */
openFindings: KnownFinding[];
/** Those whose fix is not merged yet. */
fixedFindings: KnownFinding[];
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
/** The files of an earlier commit, and its id. */
export type PreviousRepo = Repo & {
commit: string;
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
include: readonly string[];
context: readonly string[];
conventions: readonly string[];
writes: readonly string[];
/** The shell commands that check a fix: those that are set, or else those that `findVerify` found. */
verify: readonly string[];
maxFixFiles: number;
maxFixLines: number;
findingFields: Readonly<Record<string, JsonSchema>>;
};
export type PrepareInput<Options = Record<string, unknown>, R extends Repo = Repo> = {
repo: R;
/** Runs in the target's root on the snapshot's files. Throws on failure, or after `timeout` ms. */
exec(command: string, args?: readonly string[], options?: ExecOptions): Promise<ExecResult>;
/** Runs the task's `verify` commands, and never throws because they fail. What they change is not kept. */
runVerify(options?: RunVerifyOptions): Promise<VerifyResult>;
/** Gives what `work` returned under this name, in this run or the last, if no file has changed since. Else it calls `work`. */
remember(name: string, work: () => Awaitable<Record<string, string>>): Promise<Readonly<Record<string, string>>>;
history: History;
/** The other repositories that `findCheckouts` led into. `folder` is from the root, and `repo` has its files. */
checkouts: readonly {
folder: string;
history: History;
}[];
agent: Agent;
hash(text: string): string;
normalise(text: string): string;
options: Options;
task: TaskFacts;
phase: Phase;
log(message: string): void;
/** Counts what `prepare`, `filterFiles` or `judge` left unchecked, such as "generated tables". The result gives the totals. */
unchecked(what: string, count?: number): void;
signal: AbortSignal;
};
export type ScopeInput<Options = Record<string, unknown>, Shared = unknown> = PrepareInput<Options> & {
shared: Shared;
include: string[];
exclude: string[];
/** The units that the state remembers. One that `scope` does not return again is forgotten. */
known(): KnownUnit[];
};
export type UnitInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit, R extends Repo = Repo> = PrepareInput<Options, R> & {
shared: Shared;
unit: U;
};
/** Texts that a unit keeps in the state. Only those that its latest judging has set are kept. */
export type Notes = {
/** What the last judging set under this name. */
get(name: string): string | undefined;
set(name: string, text: string): void;
};
export type JudgeInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit, Payload = FilePayload> = UnitInput<Options, Shared, U> & {
payload: Payload;
/** True where `repo` has a fix that is being checked. */
afterFix: boolean;
/** The files at the commit on which the unit was last judged. Undefined if there is none, or it cannot be had. */
previous?: PreviousRepo;
priorDecisions: PriorDecision[];
openFindings: KnownFinding[];
notes: Notes;
/** The task's latest 20 decisions, on any unit, oldest first. */
recentDecisions: Omit<PriorDecision, "expired">[];
};
export type FixInput<Options = Record<string, unknown>, Shared = unknown, U extends Unit = FileUnit, F extends Finding = Finding> = UnitInput<Options, Shared, U, WritableRepo> & {
findings: F[];
previous?: PreviousRepo;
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
/**
* Nothing allows the edit. `text` is the unit's file with the edit completed, as where a title needs a longer underline.
* `outOfScope` says that the task's rules do not apply at that place, so it is not reported once the others are fixed.
*/
export type GuardResult = {
refused: string;
outOfScope?: boolean;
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
