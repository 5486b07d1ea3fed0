import { closest, distance } from "fastest-levenshtein";

/** Names become a directory of the state and a part of the report branch. */
export function problemWithName(name: string): string | undefined {
  if (/^\w[\w.-]*$/.test(name) && !/\.\.|\.$|\.lock$/i.test(name)) return undefined;
  return (
    `${JSON.stringify(name)} cannot be a name, since it becomes part of a git branch. Use letters, digits, ".", "_" ` +
    `and "-", with no "." or "-" first, no "..", and no "." or ".lock" last.`
  );
}

/** The known word that was probably meant, if one is near enough for this to be a typo of it. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const plain = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const candidates = known.map(plain);
  const best = closest(plain(word), candidates);
  const near = distance(plain(word), best) <= Math.max(2, best.length / 3);
  return near ? known[candidates.indexOf(best)] : undefined;
}

/** Ends a message about an unknown name. */
export function suggestChoices(word: string, known: readonly string[]): string {
  const meant = nearest(word, known);
  return `${meant ? `Did you mean "${meant}"? ` : ""}Choose from: ${known.join(", ")}.`;
}
