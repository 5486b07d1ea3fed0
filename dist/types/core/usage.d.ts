/** `cost` is in dollars, and null once any request had no known price. */
export type Usage = {
requests: number;
tokens: number;
cost: number | null;
};
/** Counts what a task spends. */
export type Meter = {
/** Awaited before each request. Throws `Stopped` at a budget. */
admit(): Promise<void>;
/** Called once for each request sent, whether or not it succeeded. */
record(usage: Usage): void;
};
