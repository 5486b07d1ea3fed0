import { posix } from "node:path";
import { gitHubAnchors } from "../../anchors/anchors.js";
import { resolvePath } from "../../page/destination.js";
import { FRONT_MATTER } from "../../page/front-matter.js";
import { type Page, textIfAny } from "../../page/pages.js";
import {
  below,
  climbsOut,
  folderOf,
  foldersAbove,
  isInside,
  isMarkdown,
  isReadOnGitHub,
  isRoute,
  join,
  withoutEnding,
} from "../../paths.js";
import type { ComparisonBudget, Guess } from "../../repair/guess.js";
import { guessFile } from "../../repair/guess-path.js";
import type { PathsByName } from "../../repair/similar-names.js";
import { relativePath } from "../../repair/write-destination.js";
import { asBase } from "../../sites/site.js";
import { type BareLink, type Fault, type LinkStatus, type PageContext, type Reading, unchecked } from "../reading.js";
import { mayHaveAnchor } from "./anchors.js";
import type { LinkHabits } from "./link-habits.js";
import { type Habit, routeOf, withoutAlias } from "./routes.js";

const SITE_KEY =
  /^(?:layout|slug|permalink|url|aliases|redirect_from|sidebar\w*|nav_\w+|weight|menu|sort_rank|linkTitle|ms\.\w+)\s*[:=]/im;
const SITE_SYNTAX = /\{\{[<%]|\{%-?\s*\w|^[ \t]*(?::::|!!! |--8<--)|\{\w+\}`|^\([\w-]+\)=/m;
/** A page with none of these need not be parsed to look for that syntax. */
const SITE_MARKS = ["{{<", "{%", ":::", "!!! ", "--8<--", "}`", ")="];
const MAY_HOLD_REDIRECTS =
  /(?:^|\/)(?:_?redirects?(?:\.\w+)?|(?:next|nuxt|astro)\.config\.\w+|netlify\.toml|(?:vercel|docs|mint)\.json|\.gitbook\.yaml)$/;
const SPHINX = /(?:^|\/)(?:conf\.py|myst\.yml|_toc\.yml)$/;

/** How sure it is that a page is read on a site. A title in front matter is only a hint. */
type Certainty = "sure" | "hint" | undefined;

/**
 * A site whose generator we do not know, or that is built in another repository. A link is dead here only if no way that sites
 * have makes it work.
 */
export class UnknownSiteReading implements Reading {
  private constructor(
    private readonly context: PageContext,
    private readonly page: string,
    private readonly neighbours: LinkHabits,
    private readonly habits: Habit[],
    /** Those that the option `sites` gives. They are among `habits` too. */
    private readonly declaredHabits: Habit[],
    private readonly certainty: Certainty,
  ) {}

  /** Undefined where nothing suggests that the page is read anywhere but on GitHub. */
  static async of(context: PageContext, path: string, page: Page): Promise<UnknownSiteReading | undefined> {
    const { project } = context;
    const declared = project.declaredFor(path);
    if (declared?.generator === "github") return undefined;
    const base = asBase(declared?.base ?? "");
    const declaredHabits = declared ? [declared.folder, ...declared.statics].map((folder) => ({ folder, base })) : [];
    const neighbours = project.habitsAround(path);
    const habits = [...declaredHabits, ...(await neighbours.of(path))];
    // A site beside or below a README says nothing of that README.
    const isInSite = isReadOnGitHub(path)
      ? habits.some(({ folder }) => folder !== "" && isInside(folder, path))
      : habits.length > 0 || project.isInUnknownSite(path);
    const certainty = isInSite || declared ? "sure" : certaintyFromText(path, page);
    if (certainty && (await neighbours.startAtRepository())) habits.push({ folder: "", base: "/" });
    return certainty && new UnknownSiteReading(context, path, neighbours, habits, declaredHabits, certainty);
  }

  /** With a mere hint, what is dead under any reading is repaired as for GitHub, if it names a file or an anchor. */
  allowsRepair({ destination: { path } }: BareLink, fault: Fault): boolean {
    if (this.certainty !== "hint" || path.startsWith("/")) return false;
    return isRoute(path) ? path === "" : fault.kind === "no page" || isMarkdown(path);
  }

  async follow({ destination }: BareLink): Promise<LinkStatus> {
    const path = withoutAlias(destination.path);
    const target = await this.find(path);
    if (target === undefined) {
      const missing = await this.missingFor(path);
      return missing === undefined ? unchecked("unknownSite") : { kind: "no page", path: missing };
    }
    const verdict = await this.followAnchor(target, destination.fragment);
    // Pages that were moved together look just like a site whose links start at its top.
    const isFromAbove = isMarkdown(path) && !path.startsWith("/") && target !== resolvePath(this.page, path);
    return verdict.kind === "works" && isFromAbove ? unchecked("unknownSite") : verdict;
  }

  guess({ destination: { path } }: BareLink, fault: Fault, budget: ComparisonBudget): Promise<Guess> {
    const { files, project } = this.context;
    const missing = isRoute(path) ? `${withoutEnding(fault.path)}${posix.extname(this.page)}` : fault.path;
    const namesWith = (extension: string): Promise<PathsByName> => project.names.of(files, extension);
    const tops = this.habits.filter(({ base }) => base);
    const accepts = (file: string): boolean => tops.length === 0 || tops.some(({ folder }) => isInside(folder, file));
    return guessFile({ page: this.page, written: path, missing, budget, namesWith, accepts });
  }

  async pathTo(target: string, { destination: { path } }: BareLink): Promise<string | undefined> {
    const habit = this.habits.find(({ folder, base }) => base && path.startsWith(base) && isInside(folder, target));
    // Whether a route starts at the page or at its folder depends on the site, so the file is named.
    if (!habit) return path.startsWith("/") ? `/${target}` : relativePath(folderOf(this.page), target, path);
    const name = below(habit.folder, target);
    return habit.base + (isRoute(path) ? routeOf(name) + path.slice(withoutEnding(path).length) : name);
  }

  async pagesNear(page: string): Promise<readonly string[]> {
    return this.context.project.neighboursIn(folderOf(page));
  }

  private async find(path: string): Promise<string | undefined> {
    const { files, project } = this.context;
    const beside = resolvePath(this.page, path);
    if ((await files.kind(beside)) === "file") return beside;
    const byHabit = this.targetsByHabit(path);
    const isHabit = ({ folder, base }: Habit): boolean =>
      this.habits.some((habit) => habit.base === base && habit.folder === folder);
    // Where links have a habit, one that only another top explains is no better than one that none does.
    const counts = (each: Habit): boolean =>
      each.base === undefined || isHabit(each) || (each.base !== "" && byHabit.length === 0);
    const foundByHabit = byHabit.map((file) => project.routes.at(file, this.page));
    const explained = project.routes.explain(this.page, path).filter(counts);
    const target = foundByHabit.find((file) => file !== undefined) ?? explained[0]?.target;
    return target !== undefined && (await files.exists(target)) ? target : undefined;
  }

  private targetsByHabit(path: string, habits = this.habits): string[] {
    return habits
      .filter(({ base }) => base && `${path}/`.startsWith(base))
      .map(({ folder, base = "" }) => join(folder, path.slice(base.length)));
  }

  /** The file that a link asks for, if it is certain that the site can get it from nowhere else. */
  private async missingFor(path: string): Promise<string | undefined> {
    const { files, project } = this.context;
    const isFromTop = path.startsWith("/");
    if (this.certainty === "hint" && !(isFromTop && !isMarkdown(path))) return resolvePath(this.page, path);
    const wanted = (isFromTop ? this.targetsByHabit(path) : [resolvePath(this.page, path)]).filter(
      (each) => !climbsOut(each),
    );
    for (const file of wanted) {
      if (await project.isIgnored(files, isRoute(path) ? `${file}.md` : file)) return undefined;
    }
    if (wanted.length === 0 || /^[@~]/.test(path) || (await this.mayRedirect(path))) return undefined;
    if (this.declaredHabits.length > 0 && (!isFromTop || this.targetsByHabit(path, this.declaredHabits).length > 0)) {
      return wanted[0];
    }
    for (const file of wanted) {
      if (await this.isSurelyMissing(path, file)) return file;
    }
    return undefined;
  }

  private async isSurelyMissing(path: string, file: string): Promise<boolean> {
    if (isRoute(path)) return this.neighbours.isSurelyMissing(this.page, path, file);
    if (path.startsWith("/")) return isMarkdown(path) && this.context.files.exists(folderOf(file));
    // A site may take a picture from a folder that we know nothing of.
    return isMarkdown(path) || !this.context.project.routes.hasNamesake(file);
  }

  private async mayRedirect(path: string): Promise<boolean> {
    const { project } = this.context;
    if (!isRoute(path) || !path.startsWith("/")) return false;
    const folders = foldersAbove(this.page);
    const configs = project
      .pathsLike(MAY_HOLD_REDIRECTS)
      .filter((each) => folders.includes(folderOf(each).replace(/\/?(?:public|static)$/, "")));
    const texts = await Promise.all(configs.map((config) => textIfAny(project.files, config)));
    return texts.some((text) => text?.includes(withoutEnding(path)));
  }

  private async followAnchor(path: string, fragment: string): Promise<LinkStatus> {
    const { files, project } = this.context;
    const page = isMarkdown(path) && !/^(?:|top)$/i.test(fragment) ? await project.pages.read(files, path) : undefined;
    const anchors = page && gitHubAnchors(page);
    if (!page || !anchors || anchors.has(fragment)) return { kind: "works", target: path };
    // In Sphinx, `#name` finds a label on any page.
    const mayBeLabel =
      path === this.page && project.pathsLike(SPHINX).some((config) => isInside(folderOf(config), path));
    if (
      mayBeLabel ||
      mayHaveAnchor(page, fragment) ||
      (await this.neighbours.doubtsAnchor(this.page, path, fragment))
    ) {
      return unchecked("unknownSite");
    }
    return { kind: "no anchor", path, fragment, anchors };
  }
}

function certaintyFromText(path: string, page: Page): Certainty {
  const matter = FRONT_MATTER.exec(page.text)?.[0] ?? "";
  if (/\.mdx$/i.test(path) || SITE_KEY.test(matter)) return "sure";
  const hasMarks = !isReadOnGitHub(path) && SITE_MARKS.some((mark) => page.text.includes(mark));
  if (hasMarks && SITE_SYNTAX.test(page.document().prose())) return "sure";
  return /^title\s*[:=]/m.test(matter) ? "hint" : undefined;
}
