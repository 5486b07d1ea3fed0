import { posix } from "node:path";
import type { Files } from "../../../index.js";
import { resolvePath } from "../page/destination.js";
import { isRoute, mayBeServedAt, sourcesOf } from "../site.js";
import type { Allowance, Guess } from "./guess.js";
import { likeliest, movedTo } from "./moves.js";
import { fold, type NameIndex, type Names } from "./names.js";

/** Only names with the same first letter are compared. */
const LETTERS = 26;

/** Finds what the dead paths of one page meant. All paths are from the top of the repository. */
export class PathGuesser {
  private readonly listings = new Map<string, Names>();

  constructor(
    private readonly files: Files,
    private readonly index: NameIndex,
    private readonly page: string,
    private readonly allowance: Allowance,
  ) {}

  /** `siteMayServe` says that a built site could make this link work as it stands. */
  async guess(written: string, siteMayServe: boolean): Promise<Guess> {
    const slashed = written.replaceAll("\\", "/");
    const missing = resolvePath(this.page, slashed).replace(/^(?:\.\.\/)+/, "");
    if (missing === "" || missing === ".." || missing.includes("\0")) return { candidates: [] };
    const sources = await this.sourcesOf(missing);
    if (isRoute(missing) && sources.length > 0) return { candidates: sources };

    const name = fold(posix.basename(missing));
    const names = await this.namesLike(name);
    const namesakes = names.named(name);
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

  /** From listings, since every path that is asked about on its own is kept as evidence. */
  private async sourcesOf(missing: string): Promise<string[]> {
    const found: string[] = [];
    for (const path of sourcesOf(missing)) {
      const name = fold(posix.basename(path));
      if ((await this.namesLike(name)).named(name).includes(path)) found.push(path);
    }
    return found;
  }

  private async pagesNamed(route: string): Promise<string[]> {
    const name = `${posix.parse(route).name}.md`;
    return (await this.namesLike(name)).named(name);
  }

  private nearNames(name: string, names: Names): string[] {
    return this.allowance.take(Math.ceil(names.size / LETTERS)) ? names.near(name) : [];
  }

  /** What has this name's extension. */
  private async namesLike(name: string): Promise<Names> {
    const extension = /.(\.[a-z][a-z\d]{0,7})$/.exec(name)?.[1] ?? "";
    const names = this.listings.get(extension) ?? (await this.index.of(this.files, extension));
    this.listings.set(extension, names);
    return names;
  }
}
