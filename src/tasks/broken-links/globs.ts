/** A glob for a name in any letter case. A character that globs treat specially matches any one character. */
export function anyCase(name: string): string {
  return name.replace(/[^\d./]/g, (character) =>
    /[a-z]/i.test(character) ? `[${character.toLowerCase()}${character.toUpperCase()}]` : "?",
  );
}

/** A glob for a file, or for all that is in a folder. A character that globs treat specially matches any one. */
export function literalPath(path: string): string {
  return path === "" ? "**" : path.replace(/[^\w./ -]/g, "?");
}
