export type Awaitable<T> = T | Promise<T>;

/** A single string stands for a list of one. */
export type List = string | readonly string[];
