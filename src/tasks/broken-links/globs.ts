import picomatch from "picomatch";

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

/** Tests paths against globs as sites write them. A slash at either end means nothing. */
export function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const plain = globs
    .map((glob) => glob.replace(/^\/|\/$/g, "").replace(/(?<=[^/*])\*\*|\*\*(?=[^/])/g, "*{,/**/*}"))
    .filter(Boolean);
  const matches = picomatch(plain, { dot: true, windows: false, nonegate: true });
  return (path) => plain.length > 0 && matches(path.replace(/\/$/, ""));
}

/** The same, where a glob also stands for all that lies below it. */
export function matcherWithContents(globs: readonly string[]): (path: string) => boolean {
  return matcherOf(globs.flatMap((glob) => [glob, `${glob}/**`]));
}
