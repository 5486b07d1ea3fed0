import { posix } from "node:path";
import type { Files } from "../../../index.js";
import { cached } from "../cached.js";
import { anyCase } from "../globs.js";
import { groupBy } from "../group-by.js";
import { withFolders } from "../paths.js";
import { nearest } from "./guess.js";

/** Evens out what people get wrong without meaning another file: letter case, accents' encoding and word separators. */
export function foldName(path: string): string {
  return path
    .normalize("NFC")
    .toLowerCase()
    .replace(/(?<=[^/])[_ ]/g, "-");
}

type Stem = { stem: string; paths: string[] };

/** Paths, by the `foldName` of their own names. */
export class PathsByName {
  private readonly paths: Map<string, string[]>;

  constructor(paths: Iterable<string>) {
    this.paths = groupBy(paths, (path) => foldName(path.slice(path.lastIndexOf("/") + 1)));
  }

  get size(): number {
    return this.paths.size;
  }

  named(name: string): string[] {
    return this.paths.get(name) ?? [];
  }

  /** The paths whose name is this one with any extension. */
  withStem(stem: string): string[] {
    return this.startingWith(stem.charAt(0))
      .filter((each) => each.stem === stem)
      .flatMap(({ paths }) => paths);
  }

  /** A slip rarely falls on the first letter, and comparing only the names that share it is far quicker. */
  readonly near: (name: string) => string[] = cached((name) =>
    nearest(posix.parse(name).name, this.startingWith(name.charAt(0)), ({ stem }) => stem).flatMap(
      ({ paths }) => paths,
    ),
  );

  private readonly startingWith = cached((initial: string): Stem[] =>
    [...this.paths.keys()]
      .filter((name) => name.startsWith(initial))
      .map((name) => ({ stem: posix.parse(name).name, paths: this.named(name) })),
  );
}

/** The names that a run has indexed. Each page still asks for its listing, as that is the page's evidence. */
export class NameIndex {
  private readonly listings = new Map<string, { paths: string[]; names: PathsByName }>();

  /** The files with an extension, such as ".md" in any letter case; or with "", all files and folders. */
  async of(files: Files, extension: string): Promise<PathsByName> {
    // Each different glob costs every later run a pass over all paths, so they are few and wide.
    const paths = await files.list(extension ? `**/*${anyCase(extension)}` : "**", { all: true });
    const known = this.listings.get(extension);
    if (known && areSame(known.paths, paths)) return known.names;
    const names = new PathsByName(extension ? paths : withFolders(paths));
    this.listings.set(extension, { paths, names });
    return names;
  }
}

/** A plain loop, since each page with a dead path compares a listing of the whole repository. */
function areSame(a: string[], b: string[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) {
    if (a[at] !== b[at]) return false;
  }
  return true;
}
