import { posix } from "node:path";
import type { Files } from "../../index.js";

const GENERATOR_FILES = [
  ...["mkdocs.yml", "mkdocs.yaml", "book.toml", "_config.yml", "hugo.toml", "hugo.yaml", "conf.py", "docfx.json"],
  ...[".vitepress", ".vuepress", "_sidebar.md", ".nojekyll", "astro.config.mjs"],
  ...["docusaurus.config.js", "docusaurus.config.ts", "website/docusaurus.config.js", "website/docusaurus.config.ts"],
];

/** Whether a page may be a source of a built site, where links work that are dead on GitHub. */
export async function isInSite(files: Files, page: string): Promise<boolean> {
  for (let folder = posix.dirname(page); ; folder = posix.dirname(folder)) {
    for (const name of GENERATOR_FILES) {
      if (await files.exists(posix.join(folder, name))) return true;
    }
    if (folder === ".") return false;
  }
}

/** Whether a path has the form of a built page's address: `guide` or `guide.html`. */
export function isRoute(path: string): boolean {
  return /^(?:|\.html?)$/i.test(posix.extname(path));
}

/** The Markdown files from which a site would build the page at a path. */
export function sourcesOf(path: string): string[] {
  const stem = path.replace(/\.html?$/i, "");
  return [".md", ".mdx", ".markdown", "/index.md", "/README.md"].map((ending) => stem + ending);
}
