/** `Map.groupBy`, which Node 20 lacks. An item may belong to several groups, or to none. */
export function groupBy<Item, Key extends string | number>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Key | (Iterable<Key> & object),
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const keys = keysOf(item);
    for (const key of typeof keys === "object" ? keys : [keys]) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}
