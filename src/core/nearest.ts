import { closest, distance } from "fastest-levenshtein";

/** The known word that was probably meant, if one is near enough for this to be a typo of it. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const plain = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const candidates = known.map(plain);
  const best = closest(plain(word), candidates);
  const near = distance(plain(word), best) <= Math.max(2, best.length / 3);
  return near ? known[candidates.indexOf(best)] : undefined;
}
