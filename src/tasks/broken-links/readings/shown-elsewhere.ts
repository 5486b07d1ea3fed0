// Text that is shown somewhere other than its own file's page.

import { posix } from "node:path";
import { textIfAny } from "../page/pages.js";
import { folderOf, foldersAbove, isInside, isMarkdown, isReadOnGitHub, isRoute, join } from "../paths.js";
import type { SiteIndex } from "../sites/site-index.js";
import { type BareLink, dependOn, type PageContext, type Reading } from "./reading.js";
import { SiteReading } from "./site.js";

/** Text that is copied into an issue, a changelog, a new project or a layout. */
const COPIED = new RegExp(
  [
    "(?:^|/)(?:issue|pull_request|merge_request|discussion)_templates?[/.]",
    String.raw`(?:^|/)(?:\.changeset|changelog\.d|newsfragments|archetypes|_includes|_layouts|_partials|_snippets)/`,
    String.raw`^(?!docs?/)(?:.*/)?templates?/.+/|\{\{|[.-]template\.\w+$`,
  ].join("|"),
  "i",
);
const PARTS_FOLDER = /(?:^|\/)\.?(?:includes?|snippets|partials)\//;
/** A part that hundreds of pages show has the same links on nearly all of them. */
const MOST_INCLUDERS = 20;

/** The readings of the pages that show this text as a part of their own. */
export async function includersOf(context: PageContext, path: string): Promise<Reading[]> {
  const { files, project } = context;
  const readings: Reading[] = [];
  for (const index of project.sites) {
    const includers = [...((await index.includers()).get(path) ?? [])];
    // A copy that is a symbolic link, or that the build copies in, shows this very text.
    for (const page of await possibleCopiesOf(context, index, path)) {
      const kind = await files.kind(page);
      const isCopiedIn = kind === undefined && (index.isUnwritten(page) || (await project.isIgnored(files, page)));
      if (kind === "link" || isCopiedIn) includers.push({ page, rebases: false });
    }
    for (const { page, rebases } of includers.slice(0, MOST_INCLUDERS)) {
      // The page may stop including the part.
      await dependOn(files, page);
      readings.push(await SiteReading.of(context, index, page, rebases ? path : undefined));
    }
  }
  return readings;
}

/** The pages of a site that, going by their names, may be copies of a README or the like, or links to it. */
async function possibleCopiesOf({ project }: PageContext, index: SiteIndex, path: string): Promise<string[]> {
  const content = index.site.content[0]?.folder ?? "";
  const isAbove = isInside(folderOf(path).replace(/^\.github$/, ""), content);
  if (!isReadOnGitHub(path) || !isAbove || project.sitesOf(path).length > 0) return [];
  const nameOf = (file: string): string => posix.parse(file).name.toLowerCase();
  const addresses = await index.addresses();
  if (nameOf(path) === "readme") {
    const homePage = addresses.find("")?.path ?? "";
    return [isMarkdown(homePage) ? homePage : join(content, "index.md")];
  }
  const pages = addresses.pagesNamed(nameOf(path)).map((source) => source.path);
  return [...pages, ...index.site.unwritten.filter((page) => nameOf(page) === nameOf(path))];
}

/** Whether a README is kept the same as a site's page. A repair would then be undone, or break that page. */
export async function isInCopyOnSite(context: PageContext, path: string, { quote }: BareLink): Promise<boolean> {
  for (const index of context.project.sites) {
    for (const copy of await possibleCopiesOf(context, index, path)) {
      if ((await textIfAny(context.files, copy))?.includes(quote)) return true;
    }
  }
  return false;
}

/** For a text that no page is seen to include: whether it is shown elsewhere all the same, where this link may work. */
export async function mayBeShownElsewhere(
  context: PageContext,
  path: string,
  { destination }: BareLink,
): Promise<boolean> {
  const { project } = context;
  const hasSites = project.sites.length + project.found.unknown.length > 0;
  const isPart =
    COPIED.test(path) ||
    (hasSites && PARTS_FOLDER.test(path)) ||
    project.sites.some(({ site }) => site.parts.includes(path));
  const sites = project.sitesOf(path);
  for (const index of sites) {
    if ((await index.addresses()).addressOf(path) !== undefined) return false;
  }
  if (sites.length > 0) {
    return isPart || posix.basename(path).startsWith("_") || sites.some(({ generator }) => generator.bundlesFiles);
  }
  return (
    isPart ||
    (await worksFromTopOfSite(context, path, destination.path)) ||
    (await isEmbeddedInGo(context, path)) ||
    (await isInRustdoc(context, path, destination.path))
  );
}

/** A script may put a page into a site, and then its links are written for that site's top. */
async function worksFromTopOfSite({ project }: PageContext, page: string, linked: string): Promise<boolean> {
  if (!/^[^./]/.test(linked) || isReadOnGitHub(page)) return false;
  for (const index of project.sites) {
    if ((await index.addresses()).find(linked)?.path) return true;
  }
  return false;
}

/** A Go program may show a page as its help, among other text. */
async function isEmbeddedInGo({ files, project }: PageContext, page: string): Promise<boolean> {
  if (isReadOnGitHub(page)) return false;
  for (const source of project.goFilesByFolder().get(folderOf(page)) ?? []) {
    if ((await textIfAny(files, source))?.includes(`//go:embed ${posix.basename(page)}`)) return true;
  }
  return false;
}

/** rustdoc takes in Markdown, and its links name items. */
async function isInRustdoc({ files }: PageContext, page: string, linked: string): Promise<boolean> {
  if (!isRoute(linked)) return false;
  for (const crate of foldersAbove(page)) {
    if (!(await files.exists(join(crate, "Cargo.toml")))) continue;
    const library = (await textIfAny(files, join(crate, "src/lib.rs"))) ?? "";
    return isInside(join(crate, "src"), page) || (linked !== "" && library.includes(`${posix.basename(page)}")`));
  }
  return false;
}
