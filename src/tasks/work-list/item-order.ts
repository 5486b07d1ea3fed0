import type { Fault, Item } from "./parse-items.js";

/** For each item, those that it waits for directly. */
type Dependencies = Map<Item, Item[]>;

/** For each item, the ids of all that must be done first, directly or through others, in the list's order. */
export function resolveOrder(items: readonly Item[]): { after: Map<string, string[]>; faults: Fault[] } {
  const { direct, faults } = namedDependencies(items);
  const cycle = findCycle(items, direct);
  if (cycle?.[0]) {
    faults.push(faultAt(cycle[0], `These items wait for each other: ${cycle.map(({ id }) => id).join(" after ")}.`));
  }
  if (faults.length > 0) return { after: new Map(), faults };

  expandStars(items, direct);
  const earlier = allEarlier(items, direct);
  const idsBefore = (item: Item): string[] =>
    items.filter((other) => earlier.get(item)?.has(other)).map(({ id }) => id);
  return { after: new Map(items.map((item) => [item.id, idsBefore(item)])), faults };
}

/** Looks up the ids in the `after` tags, in any letter case. */
function namedDependencies(items: readonly Item[]): { direct: Dependencies; faults: Fault[] } {
  const faults: Fault[] = [];
  const byId = new Map<string, Item>();
  for (const item of items) {
    const first = byId.get(item.id.toLowerCase());
    if (first) faults.push(faultAt(item, `The id ${item.id} is used already, on line ${first.start + 1}.`));
    else byId.set(item.id.toLowerCase(), item);
  }
  const direct: Dependencies = new Map();
  for (const item of items) {
    const named: Item[] = [];
    for (const id of item.after.filter((each) => each !== "*")) {
      const other = byId.get(id.toLowerCase());
      if (other) named.push(other);
      else faults.push(faultAt(item, `${item.id} comes after ${id}, but no item has that id.`));
    }
    direct.set(item, named);
  }
  return { direct, faults };
}

function faultAt({ start }: Item, message: string): Fault {
  return { line: start + 1, message };
}

/** "*" is every item but those that have to wait for this one, or for a later "*". */
function expandStars(items: readonly Item[], direct: Dependencies): void {
  const stars = items.filter(({ after }) => after.includes("*"));
  for (const [index, star] of stars.entries()) {
    const earlier = allEarlier(items, direct);
    const thisAndLater = stars.slice(index);
    const hasToWait = (item: Item): boolean =>
      thisAndLater.some((each) => each === item || earlier.get(item)?.has(each));
    direct.set(star, [...(direct.get(star) ?? []), ...items.filter((item) => !hasToWait(item))]);
  }
}

function findCycle(items: readonly Item[], direct: Dependencies): Item[] | undefined {
  const cleared = new Set<Item>();
  const search = (candidates: readonly Item[], path: Item[]): Item[] | undefined => {
    for (const item of candidates) {
      if (path.includes(item)) return [...path.slice(path.indexOf(item)), item];
      if (cleared.has(item)) continue;
      const cycle = search(direct.get(item) ?? [], [...path, item]);
      if (cycle) return cycle;
      cleared.add(item);
    }
    return undefined;
  };
  return search(items, []);
}

/** For each item, those that it waits for directly or through others. */
function allEarlier(items: readonly Item[], direct: Dependencies): Map<Item, Set<Item>> {
  const all = new Map<Item, Set<Item>>();
  const earlierThan = (item: Item): Set<Item> => {
    const known = all.get(item);
    if (known) return known;
    const earlier = new Set((direct.get(item) ?? []).flatMap((other) => [other, ...earlierThan(other)]));
    all.set(item, earlier);
    return earlier;
  };
  for (const item of items) earlierThan(item);
  return all;
}
