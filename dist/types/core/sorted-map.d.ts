/**
* A read-only map that keeps its keys sorted, and is quickest when they are asked for in that order. An idle run does
* nothing else with its hundred thousand paths, and would spend a fifth of its time on hash tables for them.
*/
export declare class SortedMap<Value> {
readonly keys: readonly string[];
private readonly values;
private lastFound;
private searches;
private table?;
private constructor();
/** Each value goes with the key at its position. Of a repeated key the last counts. It keeps the arrays if they are in order. */
static of<Value>(keys: readonly string[], values: readonly Value[]): SortedMap<Value>;
static from<Value>(map: ReadonlyMap<string, Value>): SortedMap<Value>;
get(key: string): Value | undefined;
/** A copy with other values at some keys. Undefined removes a key. */
with(changes: ReadonlyMap<string, Value | undefined>): SortedMap<Value>;
forEach(visit: (value: Value, key: string) => void): void;
private search;
}
