import { posix } from "node:path";
import { gitHubAnchors, siteAnchors } from "../anchors/anchors.js";
import { headingKeysIn } from "../anchors/heading-index.js";
import { looseKey } from "../anchors/slugs.js";
import { cached } from "../cached.js";
import { resolvePath } from "../page/destination.js";
import { FRONT_MATTER } from "../page/front-matter.js";
import type { Page } from "../page/pages.js";
import { climbsOut, folderOf, isInside, isMarkdown, isReadOnGitHub, isRoute, join } from "../paths.js";
import type { Allowance, Guess } from "../repair/guess.js";
import { guessFile } from "../repair/guess-path.js";
import { relativePath } from "../repair/respell.js";
import { asFolderAddress } from "../sites/site.js";
import { type Habit, routeOf } from "./habits.js";
import { type Context, type Fault, type Pointer, type Reading, unchecked, type Verdict } from "./reading.js";

const SITE_KEY =
  /^(?:layout|slug|permalink|url|aliases|redirect_from|sidebar\w*|nav_\w+|weight|menu|sort_rank|linkTitle|ms\.\w+)\s*[:=]/im;
const SITE_SYNTAX = /\{\{[<%]|\{%-?\s*\w|^[ \t]*(?::::|!!! |--8<--)|\{\w+\}`|^\([\w-]+\)=/m;
const ADDS_ANCHORS =
  /^[ \t]*(?:<(?!Tab|Callout|Note|Info|Warning|Tip|Image|Card|Step|Badge)[A-Z]|:::[ \t]*(?:\{|\w+\.\w)|\{\{|\{%|--8<--|(?:```|~~~)+\{|<!--\s*@include)/m;

/** How sure it is that a page is read on a site. A title in front matter is only a hint. */
type Sign = "sure" | "hint" | undefined;

/**
 * A site that has no row in the table, or is built in another repository. A link is dead here only if no way that sites
 * have makes it work.
 */
export class UnknownSiteReading implements Reading {
  private constructor(
    private readonly context: Context,
    private readonly page: string,
    private readonly habits: Habit[],
    private readonly sign: Sign,
  ) {}

  /** Undefined where nothing suggests that the page is read anywhere but on GitHub. */
  static async of(context: Context, path: string, page: Page): Promise<UnknownSiteReading | undefined> {
    const { project } = context;
    const declared = project.options.sites.findLast(({ folder }) => isInside(folder, path));
    if (declared?.generator === "github") return undefined;
    const base = `/${asFolderAddress(declared?.base ?? "")}`;
    const told = declared ? [declared.folder, ...declared.statics].map((folder) => ({ folder, base })) : [];
    const habits = [...told, ...(await project.habits().of(path))];
    // A site beside or below a README says nothing of that README.
    const isAround =
      isReadOnGitHub(path) && !declared
        ? habits.some(({ folder }) => folder !== "" && isInside(folder, path))
        : habits.length > 0 || project.isInUnknownSite(path);
    const sign = isAround ? "sure" : signOf(path, page);
    return sign && new UnknownSiteReading(context, path, habits, sign);
  }

  /** Every generator that follows links to source files does so as GitHub does. */
  allowsRepair({ destination: { path } }: Pointer, fault: Fault): boolean {
    return this.sign === "hint" && fault.kind === "no page" && !path.startsWith("/") && !isRoute(path);
  }

  async follow({ destination: { path, fragment } }: Pointer): Promise<Verdict> {
    const { files, project } = this.context;
    if (path.includes("\0")) return { kind: "no page", path };
    const beside = resolvePath(this.page, path);
    const isThere = !climbsOut(beside) && (await files.kind(beside)) === "file";
    const explanations = isThere ? [] : project.habits().explain(this.page, path);
    const isHabit = ({ folder, base }: Habit): boolean =>
      this.habits.some((habit) => habit.base === base && habit.folder === folder);
    const habitual =
      explanations.find(isHabit)?.target ??
      this.targetsByHabit(path)
        .map((each) => project.habits().at(each))
        .find(Boolean);
    // Where links have a habit, one that only some other way explains is no better than one that none does.
    const other = explanations.find(
      ({ base }) => base === undefined || (base !== "" && this.targetsByHabit(path).length === 0),
    )?.target;
    const target = isThere ? beside : (habitual ?? other);
    if (target !== undefined)
      return (await files.exists(target)) ? this.followAnchor(target, fragment) : { kind: "no page", path: target };
    const missing = await this.missingFor(path);
    return missing === undefined ? unchecked("unknownSite") : { kind: "no page", path: missing };
  }

  guess({ destination: { path } }: Pointer, fault: Fault, allowance: Allowance): Promise<Guess> {
    const { files, project } = this.context;
    const missing = isRoute(path) ? `${fault.path.replace(/\.html?$/, "")}${posix.extname(this.page)}` : fault.path;
    const namesWith = cached((extension: string) => project.names.of(files, extension));
    const accepts = (file: string): boolean =>
      this.habits.every(({ base }) => !base) || this.habits.some(({ folder }) => isInside(folder, file));
    return guessFile({ page: this.page, written: path, missing, allowance, namesWith, accepts });
  }

  async pathTo(target: string, { destination: { path } }: Pointer): Promise<string | undefined> {
    const ending = /(?:\/|\.html)?$/.exec(path)?.[0] ?? "";
    const spell = (file: string): string => (isRoute(path) ? routeOf(file) + ending : file);
    const habit = this.habits.find(({ folder, base }) => base && path.startsWith(base) && isInside(folder, target));
    if (habit) return habit.base + spell(posix.relative(`/${habit.folder}`, `/${target}`));
    // Whether a route starts at the page or at its folder is the site's secret, so the file is named.
    return path.startsWith("/") ? `/${target}` : relativePath(folderOf(this.page), target, path);
  }

  async pagesNear(page: string): Promise<readonly string[]> {
    return this.context.project.neighboursIn(folderOf(page));
  }

  private targetsByHabit(path: string): string[] {
    return this.habits.flatMap(({ folder, base }) =>
      base && `${path}/`.startsWith(base) ? join(folder, path.slice(base.length)) : [],
    );
  }

  /** The file that a link asks for, if it is certain that the site can get it from nowhere else. */
  private async missingFor(path: string): Promise<string | undefined> {
    const { files, project } = this.context;
    const wanted = path.startsWith("/") ? this.targetsByHabit(path) : [resolvePath(this.page, path)];
    for (const file of wanted.filter((each) => !climbsOut(each))) {
      if (await project.isIgnored(isRoute(path) ? `${file}.md` : file)) return undefined;
      if (!path.startsWith("/") && !isRoute(path))
        return isMarkdown(path) || !(await project.habits().hasNamesake(file)) ? file : undefined;
      if (
        isRoute(path)
          ? await project.habits().isSurelyMissing(this.page, path, file)
          : isMarkdown(path) && (await files.exists(folderOf(file)))
      )
        return file;
    }
    return undefined;
  }

  private async followAnchor(path: string, fragment: string): Promise<Verdict> {
    const { files, project } = this.context;
    const works: Verdict = { kind: "works", target: path };
    const page = isMarkdown(path) && !/^(?:|top)$/i.test(fragment) ? await project.pages.read(files, path) : undefined;
    if (!page) return works;
    const { exact, loose, keys } = this.anchorsOf(page);
    if (exact.has(fragment)) return works;
    if (loose.has(fragment) || keys.has(looseKey(fragment)) || /^(?:fn|footnote)/.test(fragment))
      return unchecked("unknownSite");
    // In Sphinx, `#name` finds a label on any page.
    const mayBeLabel =
      path === this.page &&
      project.isInUnknownSite(path) &&
      project.paths.some((each) => /(?:^|\/)(?:conf\.py|myst\.yml|_toc\.yml)$/.test(each));
    if (mayBeLabel || page.document().tooDeep || ADDS_ANCHORS.test(page.text)) return unchecked("madeAnchor");
    return { kind: "no anchor", path, fragment, anchors: exact };
  }

  private readonly anchorsOf = cached((page: Page) => ({
    exact: gitHubAnchors(page.outline()),
    loose: siteAnchors([page], { slugs: ["github", "python", "kramdown"], loose: true }),
    keys: headingKeysIn(page.text),
  }));
}

function signOf(path: string, page: Page): Sign {
  const matter = FRONT_MATTER.exec(page.text)?.[0] ?? "";
  if (/\.mdx$/i.test(path) || SITE_KEY.test(matter)) return "sure";
  if (!isReadOnGitHub(path) && SITE_SYNTAX.test(page.document().prose())) return "sure";
  return /^title\s*[:=]/m.test(matter) ? "hint" : undefined;
}
