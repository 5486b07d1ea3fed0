export type Usage = {
requests: number;
tokens: number;
/** In dollars, and null once any request had no known price. */
cost: number | null;
/** The part of `tokens` that was sent. Missing until something has been. */
inputTokens?: number;
/** The part of `inputTokens` that the provider read from its cache. */
cachedTokens?: number;
};
/** Changes `total`. */
export declare function addToUsage(total: Usage, spent: Usage): void;
/** Counts requests. */
export type RequestMeter = {
/** Awaited before each request. Throws `Stopped` at a budget. */
admit(): Promise<void>;
/** Called once for each request sent, whether or not it succeeded. */
record(usage: Usage): void;
};
/** Counts what a task spends, and paces its conversations. */
export type Meter = RequestMeter & {
/** Called once as each conversation starts. */
pace(start: ConversationStart): Pace;
};
/** `promptTokens` is an estimate. */
export type ConversationStart = {
unit?: string;
promptTokens: number;
};
/** Keeps one conversation within the budget. */
export type Pace = {
/**
* Awaited before each turn, with what the conversation has spent so far. It waits while other attempts need what is
* left, and throws `Stopped` if too little is.
*/
nextTurn(spent: Usage): Promise<"go on" | "answer now">;
end(): void;
};
