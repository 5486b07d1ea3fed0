import picomatch from "picomatch";

/** A glob that matches just this path, whatever characters it holds. */
export function literalGlob(path: string): string {
  return path.replace(/[^\w/ -]/g, (character) => (character > "~" ? character : `\\${character}`));
}

/** Matches paths against globs. A glob that starts with "!" excludes, as in a workflow's path filter. */
export function matcher(globs: readonly string[], ignore: readonly string[] = []): (path: string) => boolean {
  const compile = (list: readonly string[]): ((path: string) => boolean) => {
    // People write a folder as "drafts" or "drafts/" and mean all that is in it.
    const plain = list.map((glob) => literalGroups(glob.replace(/^\.?\/+/, "").replace(/\/$/, "/**"))).filter(Boolean);
    const folders = plain.filter((glob) => !glob.includes("*")).map((glob) => `${glob}/**`);
    if (plain.includes("**")) return () => true;
    return plain.length === 0 ? () => false : picomatch([...plain, ...folders], { dot: true, windows: false });
  };
  const negated = (glob: string): boolean => glob.startsWith("!") && !glob.startsWith("!(");
  const included = compile(globs.filter((glob) => !negated(glob)));
  const excluded = compile([...ignore, ...globs.filter(negated).map((glob) => glob.slice(1))]);
  return (path) => included(path) && !excluded(path);
}

/** Folders such as "(auth)" are common in web projects. Brackets are a group only with a choice or a sign before them. */
function literalGroups(glob: string): string {
  return glob.replace(/(?<![\\+*?!@])\(([^()|\\]*)\)/g, "\\($1\\)");
}
