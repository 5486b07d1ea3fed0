/**
 * Remembers each result of a function by its argument. A result may be a promise, so callers share one piece of work.
 */
export function cached<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return keptIn(new Map<Key, Value>(), compute);
}

/** The same for an object, whose result goes when it does. A page that is dropped from memory then leaves nothing. */
export function weaklyCached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return keptIn(new WeakMap<Key, Value>(), compute);
}

type Results<Key, Value> = {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
};

function keptIn<Key, Value>(results: Results<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Value;
    const value = compute(key);
    results.set(key, value);
    return value;
  };
}

/** A value that is worked out when it is first asked for. */
export function lazy<Value>(compute: () => Value): () => Value {
  let result: { value: Value } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}
