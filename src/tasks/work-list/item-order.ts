import type { Fault, Item } from "./parse-items.js";

/** For each item, the ids of all that must be done first, directly or through others, in the list's order. */
export function resolveOrder(items: readonly Item[]): { after: Map<string, string[]>; faults: Fault[] } {
  const faults: Fault[] = [];
  const fault = ({ start }: Item, message: string): number => faults.push({ line: start + 1, message });
  const byId = new Map<string, Item>();
  for (const item of items) {
    const first = byId.get(item.id.toLowerCase());
    if (first) fault(item, `The id ${item.id} is used already, on line ${first.start + 1}.`);
    else byId.set(item.id.toLowerCase(), item);
  }
  const direct = new Map<Item, Item[]>();
  for (const item of items) {
    const named = item.after.filter((id) => id !== "*");
    for (const id of named.filter((each) => !byId.has(each.toLowerCase())))
      fault(item, `${item.id} comes after ${id}, but no item has that id.`);
    direct.set(
      item,
      named.flatMap((id) => byId.get(id.toLowerCase()) ?? []),
    );
  }

  const cycle = findCycle(items, direct);
  if (cycle?.[0]) fault(cycle[0], `These items wait for each other: ${cycle.map(({ id }) => id).join(" after ")}.`);
  if (faults.length > 0) return { after: new Map(), faults };

  // "*" is every item but those that have to wait for this one, or for a later "*".
  const stars = items.filter(({ after }) => after.includes("*"));
  for (const [index, star] of stars.entries()) {
    const earlier = closure(items, direct);
    const later = stars.slice(index);
    const free = items.filter((item) => !later.some((each) => each === item || earlier.get(item)?.has(each)));
    direct.set(star, [...(direct.get(star) ?? []), ...free]);
  }
  const earlier = closure(items, direct);
  const ids = (item: Item): string[] => items.flatMap((each) => (earlier.get(item)?.has(each) ? each.id : []));
  return { after: new Map(items.map((item) => [item.id, ids(item)])), faults };
}

function findCycle(items: readonly Item[], direct: ReadonlyMap<Item, Item[]>): Item[] | undefined {
  const cleared = new Set<Item>();
  const visit = (item: Item, path: Item[]): Item[] | undefined => {
    if (path.includes(item)) return [...path.slice(path.indexOf(item)), item];
    if (cleared.has(item)) return undefined;
    for (const earlier of direct.get(item) ?? []) {
      const cycle = visit(earlier, [...path, item]);
      if (cycle) return cycle;
    }
    cleared.add(item);
    return undefined;
  };
  return items.reduce<Item[] | undefined>((found, item) => found ?? visit(item, []), undefined);
}

function closure(items: readonly Item[], direct: ReadonlyMap<Item, Item[]>): Map<Item, Set<Item>> {
  const all = new Map<Item, Set<Item>>();
  const of = (item: Item): Set<Item> => {
    const known = all.get(item) ?? new Set((direct.get(item) ?? []).flatMap((earlier) => [earlier, ...of(earlier)]));
    all.set(item, known);
    return known;
  };
  for (const item of items) of(item);
  return all;
}
