import { distance } from "fastest-levenshtein";

/**
 * What a dead path or anchor may have meant. `sure` is set only where exactly one target is clearly meant. With
 * `isRespelling`, the candidates differ from the link only in punctuation or letter case.
 */
export type Guess = { sure?: string; candidates: string[]; note?: string; isRespelling?: boolean };

/** Comparisons left for one page, so that thousands of dead links among thousands of targets stay quick. */
export class Allowance {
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
  return items
    .flatMap((item) => {
      const other = nameOf(item);
      const longer = Math.max(name.length, other.length);
      if (longer > LONGEST_NAME) return [];
      const isFarShorter = Math.abs(name.length - other.length) > NEAR * longer;
      if (isFarShorter && !other.includes(name) && !name.includes(other)) return [];
      const share = distance(name, other) / longer;
      const contains = (name.length >= 4 && other.includes(name)) || (share <= 0.5 && name.includes(other));
      return share <= NEAR || contains ? [{ item, share }] : [];
    })
    .sort((a, b) => a.share - b.share)
    .map(({ item }) => item);
}
