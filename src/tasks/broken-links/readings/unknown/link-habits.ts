import { posix } from "node:path";
import type { Files } from "../../../../index.js";
import { cached, lazy } from "../../cached.js";
import { groupBy } from "../../group-by.js";
import { resolvePath } from "../../page/destination.js";
import { frontMatterOf } from "../../page/front-matter.js";
import { type Pages, textIfAny } from "../../page/pages.js";
import { roughDestinations } from "../../page/quick-link-scan.js";
import { folderOf, foldersAbove, isInside, isMarkdown, isRoute } from "../../paths.js";
import { mayHaveAnchor, whoseSpelling } from "./anchors.js";
import { type Explanation, type Habit, type Routes, routeOf, STATIC_FOLDERS, withoutAlias } from "./routes.js";

/** A link, which counts for or against habits. `target` is the page that it leads to under the first reading that finds one. */
type Vote = {
  page: string;
  path: string;
  fragment: string;
  worksOnGitHub: boolean;
  explanations: Explanation[];
  target?: string;
};

const ADDRESS_KEYS = ["slug", "id", "url", "path", "permalink", "aliases", "redirect_from", "redirects"];
/** One link is as likely to be a mistake. */
const FEWEST_LINKS = 2;
/** Routes that lead to nothing here say less: they may be a site's other parts, or just dead. */
const FEWEST_FOREIGN_LINKS = 5;
/** Routes that are fewer than this share of a folder's links to its pages are mistakes too. */
const LEAST_SHARE = 0.2;
const MOST_AGREEING = 3;
/** Where more anchors than this are missing, the site more likely makes them in a way that we do not know. */
const MOST_MISSING = { share: 0.1, inAll: 4, inOnePage: 2 };

/** What the links of some pages show about how they are read, where no config says so. */
export class LinkHabits {
  constructor(
    private readonly files: Files,
    private readonly pages: Pages,
    private readonly routes: Routes,
    private readonly neighbours: readonly string[],
  ) {}

  /** The habits that hold for one page. */
  async of(page: string): Promise<Habit[]> {
    return (await this.established()).filter((habit) => isInside(pagesFolder(habit), page));
  }

  /** Whether links here take a leading slash for the top of the repository. */
  readonly startAtRepository: () => Promise<boolean> = lazy(async () => {
    const fromTop = (await this.votes()).filter(({ path, worksOnGitHub }) => worksOnGitHub && /^\/./.test(path));
    return countDistinctPaths(fromTop) >= FEWEST_LINKS;
  });

  /**
   * Whether a route that leads to no file is dead. It is not if the site has pages from elsewhere in that folder, or a
   * page's front matter may give it that address. `file` is where its source would be.
   */
  async isSurelyMissing(page: string, path: string, file: string): Promise<boolean> {
    const alike = (await this.routesByStart()).get(startOf(path)) ?? [];
    const found = alike.filter(({ explanations }) => explanations.length > 0);
    const isOurs =
      (await this.of(page)).some(({ folder }) => isInside(folder, file)) && this.routes.hasPagesBeside(file);
    if (!isOurs || found.length === 0 || 2 * countDistinctPaths(found) < countDistinctPaths(alike)) return false;
    // So many authors would not all have got it wrong.
    if (new Set(alike.filter((vote) => vote.path === path).map((vote) => vote.page)).size > MOST_AGREEING) return false;
    return !(await this.namesInFrontMatter()).has(posix.basename(routeOf(file)));
  }

  /** Whether so many of the anchors that are asked for here are missing that this one's absence proves nothing. */
  async doubtsAnchor(page: string, target: string, fragment: string): Promise<boolean> {
    const { asked, missing, missingByPage, missingByName } = await this.anchorRecord();
    // Pages that link to each other's files, as GitHub wants, are written for its anchors too.
    if ((await this.of(page)).length === 0) return false;
    if (missing > MOST_MISSING.inAll && missing > MOST_MISSING.share * asked) return true;
    // An anchor that several pages expect of themselves comes from their layout.
    return (
      (missingByPage.get(target)?.length ?? 0) > MOST_MISSING.inOnePage ||
      (missingByName.get(fragment)?.length ?? 0) > 1
    );
  }

  /**
   * Whether this anchor, and at least one more here, are dead on GitHub and just what MkDocs or VitePress would make.
   */
  async spellsAnchorsAsASite({ path, fragment }: { path: string; fragment: string }): Promise<boolean> {
    const spellingOf = async (target = "", anchor = ""): Promise<string | undefined> => {
      const page = anchor && isMarkdown(target) ? await this.pages.read(this.files, target) : undefined;
      return page ? whoseSpelling(page, anchor) : undefined;
    };
    if ((await spellingOf(path, fragment)) !== "site") return false;
    const asked = oneForEachAnchor((await this.votes()).filter(({ page }) => folderOf(page) !== ""));
    const spellings = await Promise.all(asked.map((vote) => spellingOf(vote.target, vote.fragment)));
    return spellings.filter((each) => each === "site").length >= FEWEST_LINKS && !spellings.includes("github");
  }

  private readonly votes = lazy(async () =>
    (await Promise.all(this.neighbours.map((page) => this.votesOf(page)))).flat(),
  );

  private async votesOf(page: string): Promise<Vote[]> {
    const destinations = roughDestinations((await textIfAny(this.files, page)) ?? "");
    const explain = cached((path: string) => this.routes.explain(page, path));
    return destinations.map(({ path: written, fragment }) => {
      const path = withoutAlias(written);
      const beside = resolvePath(page, written);
      const worksOnGitHub = this.routes.exists(beside);
      const explanations = path === "" || (worksOnGitHub && !isRoute(path)) ? [] : explain(path);
      const target = worksOnGitHub && isMarkdown(beside) ? beside : explanations[0]?.target;
      return { page, path, fragment, worksOnGitHub, explanations: worksOnGitHub ? [] : explanations, target };
    });
  }

  private readonly established = lazy(async (): Promise<Habit[]> => {
    const votes = [...new Map((await this.votes()).map((vote) => [`${vote.page} ${vote.path}`, vote])).values()];
    const plain = votes.filter(({ path, worksOnGitHub }) => worksOnGitHub && path !== "");
    const supporters = groupBy(votes, (vote) => new Set(habitsShownBy(vote).map((habit) => JSON.stringify(habit))));
    const habits: Habit[] = [];
    for (const [key, inFavour] of supporters) {
      const habit: Habit = JSON.parse(key);
      if (isEstablished(habit, inFavour, plain)) habits.push(habit);
    }
    return habits;
  });

  private readonly routesByStart = lazy(async () => {
    const routes = (await this.votes()).filter(({ path, worksOnGitHub }) => isRoute(path) && !worksOnGitHub);
    return groupBy(routes, ({ path }) => startOf(path));
  });

  /** The last parts of the addresses that pages give themselves. */
  private readonly namesInFrontMatter = lazy(async () => {
    const texts = await Promise.all(this.neighbours.map(async (path) => (await textIfAny(this.files, path)) ?? ""));
    const addresses = texts.flatMap((text) => Object.values(frontMatterOf(text, ADDRESS_KEYS) ?? {}).flat());
    return new Set(addresses.map((address = "") => posix.basename(routeOf(address))));
  });

  private readonly anchorRecord = lazy(async () => {
    const asked = oneForEachAnchor(
      (await this.votes()).filter(({ target, fragment }) => fragment && isMarkdown(target ?? "")),
    );
    const missing: Vote[] = [];
    for (const vote of asked) {
      const page = await this.pages.read(this.files, vote.target ?? "");
      if (page && !mayHaveAnchor(page, vote.fragment)) missing.push(vote);
    }
    return {
      asked: asked.length,
      missing: missing.length,
      missingByPage: groupBy(missing, ({ target = "" }) => target),
      missingByName: groupBy(missing, ({ path, fragment }) => (path === "" ? [fragment] : [])),
    };
  });
}

function countDistinctPaths(votes: readonly Vote[]): number {
  return new Set(votes.map(({ path }) => path)).size;
}

function oneForEachAnchor(votes: readonly Vote[]): Vote[] {
  return [...new Map(votes.map((vote) => [`${vote.target}#${vote.fragment}`, vote])).values()];
}

function startOf(path: string): string {
  return path.startsWith("/") ? folderOf(path.replace(/\/$/, "")) : "relative";
}

/** Static files lie beside the pages that use them. */
function pagesFolder({ folder, base }: Habit): string {
  return base !== undefined && STATIC_FOLDERS.includes(posix.basename(folder)) ? folderOf(folder) : folder;
}

function habitsShownBy({ page, path, worksOnGitHub, explanations }: Vote): Habit[] {
  const rooted = explanations.filter(({ base }) => base !== undefined).map(({ folder, base }) => ({ folder, base }));
  // A picture that is found one folder deeper is as likely to have one "../" too many.
  const isKnown = isRoute(path) && explanations.some(({ base }) => base === undefined);
  const isForeign = !worksOnGitHub && explanations.length === 0 && isRoute(path) && /^\/|\.html$/.test(path);
  return [...rooted, ...(isKnown || isForeign ? foldersAbove(page).map((folder) => ({ folder })) : [])];
}

/** `plain` are the links that work on GitHub, which speak against a habit if they have its form. */
function isEstablished({ folder, base }: Habit, votes: Vote[], plain: Vote[]): boolean {
  const explained = votes.filter(({ explanations }) => explanations.length > 0);
  if (countDistinctPaths(explained) < FEWEST_LINKS && countDistinctPaths(votes) < FEWEST_FOREIGN_LINKS) return false;
  const countAgainst = (hasForm: (vote: Vote) => boolean): number =>
    plain.filter((vote) => isInside(folder, vote.page) && hasForm(vote)).length;
  if (base === undefined) {
    // The habit of one folder says nothing of those around it.
    const inner = new Set(votes.map(({ page }) => page.slice(folder.length + 1).replace(/(?<=\/).*/, "")));
    const isOwn = inner.size > 1 || votes.some(({ page }) => folderOf(page) === folder);
    return (
      isOwn &&
      votes.length >=
        LEAST_SHARE * (votes.length + countAgainst(({ path }) => isMarkdown(path) || path.startsWith("/")))
    );
  }
  if (base !== "") return votes.length >= countAgainst(({ path }) => path.startsWith("/"));
  // One page whose links all start a folder higher has just been moved.
  const pages = new Set(votes.map(({ page }) => page));
  return (
    pages.size > 1 && votes.length > countAgainst(({ page, path }) => folderOf(page) !== folder && isMarkdown(path))
  );
}
