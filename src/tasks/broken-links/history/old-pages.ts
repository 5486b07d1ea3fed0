import type { History } from "../../../index.js";
import { LARGEST_PAGE, Page } from "../page/pages.js";
import type { RepositoryFacts } from "../repository-facts.js";

const MOST_CHARACTERS_KEPT = 64_000_000;

/** Ends the search for one link. With a part of the history missing, any answer could be wrong. */
export class FetchFailed extends Error {}

/** Earlier texts of files, by git's ids. Those that are asked for together come in one fetch. */
export class OldPages {
  private readonly pages = new Map<string, Promise<Page | undefined>>();
  private characters = 0;

  constructor(
    private readonly history: History,
    private readonly project: RepositoryFacts,
  ) {}

  /** Undefined for what is not text, or is too large. */
  read(path: string, id: string): Promise<Page | undefined> {
    const page = this.pages.get(id + path) ?? this.load(path, id);
    this.pages.set(id + path, page);
    return page;
  }

  private async load(path: string, id: string): Promise<Page | undefined> {
    const texts = await this.history.read([id]);
    if (!texts) throw new FetchFailed();
    const text = texts.get(id);
    if (text === undefined || text.length > LARGEST_PAGE) return undefined;
    this.characters += text.length;
    if (this.characters > MOST_CHARACTERS_KEPT) {
      this.pages.clear();
      this.characters = 0;
    }
    return new Page(text, this.project.dialectOf(path));
  }
}
