/** A glob that matches just this path, whatever characters it holds. */
export function literalGlob(path: string): string {
  return path.replace(/[^\w/ -]/g, (character) => (character > "~" ? character : `\\${character}`));
}
