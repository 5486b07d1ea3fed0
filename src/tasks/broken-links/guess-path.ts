import { posix } from "node:path";
import type { Files } from "../../index.js";
import { resolvePath } from "./destination.js";
import { anyCase } from "./globs.js";
import { type Allowance, type Guess, nearest } from "./guess.js";
import { isMarkdown } from "./markdown.js";
import { likeliest, movedTo } from "./moves.js";
import { isRoute, mayBeServedAt, sourcesOf } from "./site.js";

/** Paths of files and folders, by the `fold` of their own names. */
type Names = Map<string, string[]>;

/** Finds what the dead paths of one page meant. All paths are from the top of the repository. */
export class PathGuesser {
  private readonly listings = new Map<string, Names>();

  constructor(
    private readonly files: Files,
    private readonly page: string,
    private readonly allowance: Allowance,
  ) {}

  /** `siteMayServe` says that a built site could make this link work as it stands. */
  async guess(written: string, siteMayServe: boolean): Promise<Guess> {
    const slashed = written.replaceAll("\\", "/");
    const missing = resolvePath(this.page, slashed).replace(/^(?:\.\.\/)+/, "");
    if (missing === "" || missing === ".." || missing.includes("\0")) return { candidates: [] };
    const sources = await this.existing(sourcesOf(missing));
    if (isRoute(missing) && sources.length > 0) return { candidates: sources };

    const name = fold(posix.basename(missing));
    const names = await this.namesLike(name);
    const namesakes = names.get(name) ?? [];
    if (!this.allowance.take(namesakes.length)) return { candidates: [] };
    const respelt = namesakes.filter((path) => fold(path) === fold(missing));
    const climbsOut = resolvePath(this.page, slashed) !== missing;
    if (respelt.length > 0 && !climbsOut) {
      return { sure: respelt.length === 1 ? respelt[0] : undefined, candidates: respelt };
    }

    const pages = isRoute(missing) ? await this.pagesNamed(name) : [];
    const moved = siteMayServe || pages.length > 0 ? undefined : movedTo(missing, slashed, namesakes);
    const served = written.startsWith("/") && moved !== undefined && mayBeServedAt(missing, moved);
    const candidates = [...new Set([...respelt, ...sources, ...likeliest(slashed, [...pages, ...namesakes])])];
    return {
      sure: moved === this.page || served ? undefined : moved,
      candidates: candidates.length + namesakes.length > 0 ? candidates : this.nearNames(name, names),
    };
  }

  private async existing(paths: string[]): Promise<string[]> {
    const found: string[] = [];
    for (const path of paths) if (await this.files.exists(path)) found.push(path);
    return found;
  }

  private async pagesNamed(route: string): Promise<string[]> {
    const name = `${posix.parse(route).name}.md`;
    return ((await this.namesLike(name)).get(name) ?? []).filter(isMarkdown);
  }

  private nearNames(name: string, names: Names): string[] {
    if (!this.allowance.take(names.size)) return [];
    const stem = (other: string): string => posix.parse(other).name;
    return nearest(stem(name), [...names], ([other]) => stem(other)).flatMap(([, paths]) => paths);
  }

  /**
   * What has this name's first letter and extension. Each new glob costs a pass over every path, so a glob for each
   * name would be slow; and one for all files would make the page due whenever any file is added.
   */
  private async namesLike(name: string): Promise<Names> {
    const extension = /.(\.[a-z][a-z\d]{0,7})$/.exec(name)?.[1] ?? "";
    const glob = `**/${/^[a-z\d]/.test(name) ? anyCase(name.charAt(0)) : "[^a-zA-Z0-9]"}*${anyCase(extension)}`;
    let names = this.listings.get(glob);
    if (!names) {
      const paths = await this.files.list(extension ? glob : [glob, `${glob}/**`], { all: true });
      names = byName(extension ? paths : withFolders(paths));
      this.listings.set(glob, names);
    }
    return names;
  }
}

/** Evens out what people get wrong without meaning another file: letter case, accents' encoding and word separators. */
function fold(path: string): string {
  return path
    .normalize("NFC")
    .toLowerCase()
    .replace(/(?<=[^/])[_ ]/g, "-");
}

function withFolders(paths: string[]): Set<string> {
  const all = new Set<string>();
  for (const file of paths) {
    for (let path = file; path !== "." && !all.has(path); path = posix.dirname(path)) all.add(path);
  }
  return all;
}

function byName(paths: Iterable<string>): Names {
  const names: Names = new Map();
  for (const path of paths) {
    const name = fold(posix.basename(path));
    const namesakes = names.get(name);
    if (namesakes) namesakes.push(path);
    else names.set(name, [path]);
  }
  return names;
}
