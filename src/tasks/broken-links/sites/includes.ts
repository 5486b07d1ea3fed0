import type { Files } from "../../../index.js";
import { textIfAny } from "../page/pages.js";
import { folderOf, isMarkdown, isRoute, join } from "../paths.js";
import { generatorOf } from "./find-sites.js";
import { type Include, SITE_ALIAS, type Site } from "./site.js";

/** `path` is undefined for a part that is not in the repository. */
export type Part = { path?: string; rebases: boolean };

/** A page of a site on which a part is shown. */
export type Includer = { page: string; rebases: boolean };

/** The parts that a text includes. `path` is the file that holds the text. */
export function partsIn(files: Files, site: Site, path: string, text: string): Promise<Part[]> {
  const found = generatorOf(site).includes.flatMap((include) =>
    Array.from(text.matchAll(include.pattern), async ([, name = ""]) => ({
      path: await locate(files, site, path, name, include),
      rebases: Boolean(include.rebases),
    })),
  );
  return Promise.all(found);
}

async function locate(
  files: Files,
  site: Site,
  page: string,
  name: string,
  { from }: Include,
): Promise<string | undefined> {
  const folders = {
    page: [folderOf(page)],
    site: [site.folder, join(site.folder, "src"), ""],
    content: site.content.map(({ folder }) => folder),
    parts: site.parts,
  };
  const plain = name.replace(SITE_ALIAS, "");
  // Hugo names a page with no extension.
  const names = isRoute(plain) ? [plain, `${plain}.md`, `${plain}/index.md`] : [plain];
  const candidates = from
    .flatMap((start) => folders[start])
    .flatMap((folder) => names.map((each) => join(folder, each)));
  for (const path of candidates) {
    if ((await files.kind(path)) === "file") return path;
  }
  return undefined;
}

/** For each Markdown file that the site's pages include, at any depth, the pages that show it. */
export async function findIncluders(
  files: Files,
  site: Site,
  pages: readonly string[],
): Promise<Map<string, Includer[]>> {
  const includers = new Map<string, Includer[]>();
  const visit = async (page: string, path: string, seen: Set<string>): Promise<void> => {
    for (const part of await partsIn(files, site, path, (await textIfAny(files, path)) ?? "")) {
      if (part.path === undefined || seen.has(part.path) || !isMarkdown(part.path)) continue;
      if (!includers.has(part.path)) includers.set(part.path, []);
      includers.get(part.path)?.push({ page, rebases: part.rebases });
      await visit(page, part.path, seen.add(part.path));
    }
  };
  await Promise.all(pages.map((page) => visit(page, page, new Set([page]))));
  for (const list of includers.values()) list.sort((a, b) => (a.page < b.page ? -1 : 1));
  return includers;
}
