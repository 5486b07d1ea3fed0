export type Awaitable<T> = T | Promise<T>;
/** A single string stands for a list of one. */
export type List = string | readonly string[];
declare const describes: unique symbol;
/** A JSON Schema, which may carry the type that it describes. */
export type JsonSchema<T = unknown> = {
readonly [keyword: string]: unknown;
readonly [describes]?: T;
};
export type Phase = "judge" | "fix" | "verify";
export {};
