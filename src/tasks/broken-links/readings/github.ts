import { posix } from "node:path";
import { type Files, SkipUnit } from "../../../index.js";
import { readUnit } from "../../read-unit.js";
import { type Anchors, anchorKey } from "../anchors/anchors.js";
import { anyCase } from "../globs.js";
import { type Destination, resolvePath } from "../page/destination.js";
import { isMarkdown } from "../page/markdown.js";
import { LARGEST_PAGE, type Page, type Pages } from "../page/pages.js";

/** `path` is from the top of the repository: what is missing, or the page or folder that lacks the anchor. */
export type Verdict =
  { kind: "passes" } | { kind: "no file"; path: string } | { kind: "no anchor"; path: string; anchors: Anchors };

const PASSES: Verdict = { kind: "passes" };
export const LINE_ANCHOR = /^L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?$/;

/** Follows one page's links as GitHub does. What cannot be checked passes. Make one for each judging. */
export class Resolver {
  private readonly anchors = new Map<string, Anchors | undefined>();

  constructor(
    private readonly files: Files,
    private readonly pages: Pages,
    private readonly from: { path: string; page: Page },
  ) {}

  async follow(destination: Destination): Promise<Verdict> {
    const path = resolvePath(this.from.path, destination.path);
    if (path === this.from.path) return this.followAnchor(path, destination);
    if (path.includes("\0")) return { kind: "no file", path };
    // The state is hidden from tasks, yet a page may well link to a report.
    if (path.split("/").includes(".ai-tasks")) return PASSES;
    if (/^\.\.(?:\/|$)/.test(path)) return this.followOutside(path);
    const kind = await this.files.kind(path);
    if (kind === undefined) return (await this.isOutOfSight(path)) ? PASSES : { kind: "no file", path };
    if (kind === "file") return this.followAnchor(path, destination);
    if (kind !== "directory" || isAlwaysThere(destination.fragment)) return PASSES;
    const readme = await this.readmeOf(path);
    return readme ? this.followAnchor(readme, destination) : { kind: "no anchor", path, anchors: new Map() };
  }

  /** Above the files lie GitHub's own pages, such as ../../issues. But a file of ours has just one "../" too many. */
  private async followOutside(path: string): Promise<Verdict> {
    const inside = path.replace(/^(?:\.\.(?:\/|$))+/, "");
    return (await this.files.kind(inside)) === "file" ? { kind: "no file", path } : PASSES;
  }

  /** Whether a path goes through a submodule or a symbolic link. */
  private async isOutOfSight(path: string): Promise<boolean> {
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
      const kind = await this.files.kind(path.slice(0, slash));
      if (kind !== "directory") return kind === "submodule" || kind === "link";
    }
    return false;
  }

  private async followAnchor(path: string, { query, fragment }: Destination): Promise<Verdict> {
    if (isAlwaysThere(fragment) || !isMarkdown(path)) return PASSES;
    if (LINE_ANCHOR.test(fragment) && /[?&]plain=1(?:&|$)/.test(query)) return PASSES;
    if (!this.anchors.has(path)) this.anchors.set(path, await this.anchorsOf(path));
    const anchors = this.anchors.get(path);
    return !anchors || anchors.has(anchorKey(fragment)) ? PASSES : { kind: "no anchor", path, anchors };
  }

  private async anchorsOf(path: string): Promise<Anchors | undefined> {
    if (path === this.from.path) return this.from.page.anchors;
    if ((await this.files.kind(path)) !== "file") return undefined;
    try {
      return this.pages.of(path, await readUnit(this.files, path, LARGEST_PAGE)).anchors;
    } catch (error) {
      if (error instanceof SkipUnit) return undefined;
      throw error;
    }
  }

  /** The page that GitHub shows below a folder's files. */
  private async readmeOf(folder: string): Promise<string | undefined> {
    const folders = folder === "" ? [".github", "", "docs"] : [folder];
    // The usual names come first because a listing costs a pass over every path.
    for (const place of folders) {
      for (const name of ["README.md", "readme.md", "Readme.md"]) {
        if (await this.files.exists(posix.join(place, name))) return posix.join(place, name);
      }
    }
    const readmes = await this.files.list(`**/${anyCase("readme")}*`, { all: true });
    const found = folders.flatMap((place) =>
      readmes.filter((path) => path.startsWith(place) && /^readme(?:\.\w+)?$/i.test(posix.relative(place, path))),
    );
    return found.find(isMarkdown) ?? found[0];
  }
}

function isAlwaysThere(fragment: string): boolean {
  return /^(?:|top|readme|readme-ov-file)$/i.test(fragment);
}
