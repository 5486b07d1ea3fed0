/** At most so many of the items, evenly spread, and the same ones in every run. */
export function sample<Item>(items: readonly Item[], most: number): Item[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, at) => at % step === 0);
}
