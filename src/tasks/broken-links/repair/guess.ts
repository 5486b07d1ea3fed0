import { distance } from "fastest-levenshtein";

/**
 * What a dead path or anchor may have meant. `sure` is set only where exactly one target is clearly meant. With
 * `isRespelling`, the candidates differ from the link only in punctuation or letter case.
 */
export type Guess = { sure?: string; candidates: string[]; note?: string; isRespelling?: boolean };

/** Comparisons left for one page, so that thousands of dead links among thousands of targets stay quick. */
export class ComparisonBudget {
  private left = 500_000;

  take(comparisons: number): boolean {
    this.left -= comparisons;
    return this.left >= 0;
  }
}

/** Longer names are not compared: an edit distance costs the product of both lengths. */
export const LONGEST_NAME = 256;

/** The share of its characters in which a name may differ from one that it is near. */
const NEAR = 0.3;

/** The names that are near enough to be worth showing, nearest first. */
export function nearest<T>(name: string, items: readonly T[], nameOf: (item: T) => string): T[] {
  const near: { item: T; share: number }[] = [];
  for (const item of items) {
    const share = differenceIfNear(name, nameOf(item));
    if (share !== undefined) near.push({ item, share });
  }
  return near.sort((a, b) => a.share - b.share).map(({ item }) => item);
}

/** The share of characters in which two names differ. Undefined if they are not near. */
function differenceIfNear(name: string, other: string): number | undefined {
  const longer = Math.max(name.length, other.length);
  if (longer > LONGEST_NAME) return undefined;
  const isFarShorter = Math.abs(name.length - other.length) > NEAR * longer;
  if (isFarShorter && !other.includes(name) && !name.includes(other)) return undefined;
  const share = distance(name, other) / longer;
  const contains = (name.length >= 4 && other.includes(name)) || (share <= 0.5 && name.includes(other));
  return share <= NEAR || contains ? share : undefined;
}
