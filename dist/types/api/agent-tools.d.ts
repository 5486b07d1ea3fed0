import type { ZodType } from "./../zod/index.js";
import type { Awaitable, JsonSchema, List, Phase } from "./basic-types.js";
/** The snapshot as the agent may reach it, since a tool's arguments come from the model: no ignored file, no `..`. */
export type ToolRepo = {
list(globs: List, options?: {
ignore?: List;
}): Promise<string[]>;
read(path: string): Promise<string>;
exists(path: string): Promise<boolean>;
};
export type WritableToolRepo = ToolRepo & {
write(path: string, text: string): Promise<void>;
remove(path: string): Promise<void>;
};
/** Where a call is made. `unit` is the unit's key; `prepare` and `scope` have none. */
export type ToolSituation = {
phase: Phase;
unit?: string;
signal: AbortSignal;
};
export type ToolContext<R extends ToolRepo = WritableToolRepo> = ToolSituation & {
repo: R;
/** Runs in the sandbox, on the snapshot's files. Throws on failure, or after `timeout` ms. */
exec(command: string, args?: readonly string[], options?: {
timeout?: number;
}): Promise<{
output: string;
}>;
/** Says, in a few words, how far the call has come. */
progress(message: string): void;
};
export type CustomTool<Name extends string = string, Input = unknown, ReadOnly extends boolean = boolean> = {
name: Name;
description: string;
/** An object's schema. Without one, the tool takes no arguments. */
parameters?: ZodType<Input> | JsonSchema<Input>;
/** Only a read-only tool is offered while judging, and runs beside other calls. */
readOnly: ReadOnly;
/** With no `outputSchema`, a reply that calls this tool ends the conversation, unless one of its calls failed. */
ends?: boolean;
/** What it returns goes to the model, as JSON unless it is a string. So does the message of what it throws. */
execute(input: Input, context: ToolContext<ReadOnly extends true ? ToolRepo : WritableToolRepo>): unknown;
};
type Call<Name, Input> = {
id: string;
name: Name;
input: Input;
};
type CallOf<Tool> = Tool extends {
name: infer Name;
execute(input: infer Input, context: never): unknown;
} ? Call<Name, Input> : never;
/** A call whose arguments have been checked. Paths are in their plain form, with no `./` or `a/../`. */
export type CheckedCall<Tool = CustomTool> = Call<"read", {
path: string;
offset?: number;
limit?: number;
}> | Call<"grep", {
pattern: string;
path?: string;
glob?: string;
}> | Call<"find", {
pattern: string;
}> | Call<"ls", {
path?: string;
}> | Call<"edit", {
path: string;
oldText: string;
newText: string;
}> | Call<"write", {
path: string;
content: string;
}> | Call<"bash", {
command: string;
timeout?: number;
}> | Call<`${string}__${string}`, Record<string, unknown>> | CallOf<Tool>;
type Maybe<T> = Awaitable<T | undefined | void>;
export type ToolHooks<Tool = CustomTool> = {
/** Returns `{ block: reason }` to keep the call from running. The model is given the reason. */
beforeToolExecution?(input: ToolSituation & {
call: CheckedCall<Tool>;
}): Maybe<{
block: string;
}>;
/** Returns `{ result }` to replace what the model is given. */
afterToolExecution?(input: ToolSituation & {
call: CheckedCall<Tool>;
result: string;
isError: boolean;
}): Maybe<{
result: string;
isError?: boolean;
}>;
};
/** In `args`, `env`, `url` and `headers`, `${NAME}` stands for that variable of the run's environment. */
export type McpServer = ({
command: string;
args?: List;
env?: List | Record<string, string>;
} | {
url: string;
headers?: Record<string, string>;
}) & {
/** The tools that the model may call. It sees each as `<server>__<tool>`. */
tools: List;
/** Those of them that only read, or true for all. Default: as the server marks them. */
readOnly?: boolean | List;
};
/** What is wrong with a custom tool, as the end of a sentence about the list that holds it. */
export declare function problemWithTool(tool: unknown): string | undefined;
export {};
