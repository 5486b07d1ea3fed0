import { firstIndexFrom } from "./binary-search.js";

/** Binary searches cost as much as building a hash table once they number this share of the keys. */
const SEARCHES_PER_KEY = 1 / 8;

/**
 * A read-only map that keeps its keys sorted, and is quickest when they are asked for in that order. An idle run does
 * nothing else with its hundred thousand paths, and would spend a fifth of its time on hash tables for them.
 */
export class SortedMap<Value> implements ReadonlyMap<string, Value> {
  private lastFound = -1;
  private searches = 0;
  private table?: Map<string, number>;

  private constructor(
    readonly sortedKeys: readonly string[],
    private readonly sortedValues: readonly Value[],
  ) {}

  /** Each value goes with the key at its position. Of a repeated key the last counts. It keeps the arrays if they are in order. */
  static of<Value>(keys: readonly string[], values: readonly Value[]): SortedMap<Value> {
    if (keys.every((key, at) => at === 0 || (keys[at - 1] as string) < key)) return new SortedMap(keys, values);
    const byKey = new Map(keys.map((key, at) => [key, values[at] as Value]));
    const sorted = [...byKey.keys()].sort();
    return new SortedMap(
      sorted,
      sorted.map((key) => byKey.get(key) as Value),
    );
  }

  static from<Value>(map: ReadonlyMap<string, Value>): SortedMap<Value> {
    return SortedMap.of([...map.keys()], [...map.values()]);
  }

  get(key: string): Value | undefined {
    const at = this.table ? this.table.get(key) : this.search(key);
    return at === undefined ? undefined : this.sortedValues[at];
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  get size(): number {
    return this.sortedKeys.length;
  }

  keys(): MapIterator<string> {
    return this.sortedKeys.values();
  }

  values(): MapIterator<Value> {
    return this.sortedValues.values();
  }

  *entries(): MapIterator<[string, Value]> {
    const { sortedKeys, sortedValues } = this;
    for (let at = 0; at < sortedKeys.length; at++) yield [sortedKeys[at] as string, sortedValues[at] as Value];
  }

  [Symbol.iterator](): MapIterator<[string, Value]> {
    return this.entries();
  }

  /** A copy with other values at some keys. Undefined removes a key. */
  with(changes: ReadonlyMap<string, Value | undefined>): SortedMap<Value> {
    if (changes.size === 0) return this;
    const keys: string[] = [];
    const values: Value[] = [];
    let next = 0;
    const copyUpTo = (end: number): void => {
      for (; next < end; next++) {
        keys.push(this.sortedKeys[next] as string);
        values.push(this.sortedValues[next] as Value);
      }
    };
    for (const key of [...changes.keys()].sort()) {
      copyUpTo(firstIndexFrom(this.sortedKeys, key, String));
      if (this.sortedKeys[next] === key) next++;
      const value = changes.get(key);
      if (value === undefined) continue;
      keys.push(key);
      values.push(value);
    }
    copyUpTo(this.sortedKeys.length);
    return new SortedMap(keys, values);
  }

  forEach(visit: (value: Value, key: string, map: this) => void): void {
    for (let at = 0; at < this.sortedKeys.length; at++)
      visit(this.sortedValues[at] as Value, this.sortedKeys[at] as string, this);
  }

  private search(key: string): number | undefined {
    const keys = this.sortedKeys;
    if (keys[this.lastFound + 1] === key) return ++this.lastFound;
    if (++this.searches > keys.length * SEARCHES_PER_KEY) {
      this.table = new Map();
      for (let at = 0; at < keys.length; at++) this.table.set(keys[at] as string, at);
    }
    const at = firstIndexFrom(keys, key, String);
    if (keys[at] !== key) return undefined;
    this.lastFound = at;
    return at;
  }
}
