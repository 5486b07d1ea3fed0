/** A glob for a name in any letter case. A character that globs treat specially matches any one character. */
export function anyCase(name: string): string {
  return name.replace(/[^\d./]/g, (character) =>
    /[a-z]/i.test(character) ? `[${character.toLowerCase()}${character.toUpperCase()}]` : "?",
  );
}
