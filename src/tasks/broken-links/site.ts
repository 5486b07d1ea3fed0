import { posix } from "node:path";
import type { Files } from "../../index.js";

const GENERATOR_FILES = [
  "**/{mkdocs.y*ml,_config.yml,book.toml,hugo.*,conf.py,docfx.json,_sidebar.md,.nojekyll}",
  "**/{docusaurus,astro}.config.*",
  "**/.{vite,vue}press/config.*",
];

/** Whether a page may be a source of a built site, where links work that are dead on GitHub. */
export async function isInSite(files: Files, page: string): Promise<boolean> {
  const generators = await files.list(GENERATOR_FILES);
  // A site in `website` usually takes its pages from a folder beside it.
  return generators.some((path) => page.startsWith(path.replace(/(?:website\/)?(?:\.v\w+press\/)?[^/]+$/, "")));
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

/** Whether a site, even one that is built elsewhere, may serve this file or folder at an address from its own top. */
export function mayBeServedAt(address: string, path: string): boolean {
  return /(?:^|\/)(?:public|static)\//.test(path) || (isRoute(address) && path.endsWith(`/${address}`));
}
