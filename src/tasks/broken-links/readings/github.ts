import { posix } from "node:path";
import { type Anchors, gitHubAnchors, NO_ANCHORS } from "../anchors/anchors.js";
import { cached } from "../cached.js";
import { anyCase } from "../globs.js";
import { type LinkDestination, resolvePath } from "../page/destination.js";
import { climbsOut, folderOf, isMarkdown } from "../paths.js";
import type { ComparisonBudget, Guess } from "../repair/guess.js";
import { guessFile } from "../repair/guess-path.js";
import { relativePath } from "../repair/write-destination.js";
import {
  type BareLink,
  type Fault,
  isBehindLinkOrSubmodule,
  type LinkStatus,
  type PageContext,
  type Reading,
} from "./reading.js";

export const LINE_ANCHOR = /^L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?$/;

/** Follows one page's links as GitHub does. What GitHub alone could tell passes. */
export class GitHubReading implements Reading {
  constructor(
    private readonly context: PageContext,
    private readonly page: string,
  ) {}

  async follow({ destination }: BareLink): Promise<LinkStatus> {
    const { files } = this.context;
    const path = resolvePath(this.page, destination.path);
    if (path === this.page) return this.followAnchor(path, destination);
    if (path.includes("\0")) return { kind: "no page", path };
    // The state is hidden from tasks, yet a page may well link to a report.
    if (path.split("/").includes(".ai-tasks")) return { kind: "works" };
    if (climbsOut(path)) return this.followOutside(path);
    const kind = await files.kind(path);
    if (kind === undefined)
      return (await isBehindLinkOrSubmodule(files, path)) ? { kind: "works" } : { kind: "no page", path };
    if (kind === "file") return this.followAnchor(path, destination);
    if (kind !== "directory" || isAlwaysThere(destination.fragment)) return { kind: "works", target: path };
    const readme = await this.readmeOf(path);
    return readme
      ? this.followAnchor(readme, destination)
      : { kind: "no anchor", path, fragment: destination.fragment, anchors: NO_ANCHORS };
  }

  guess({ destination }: BareLink, _fault: Fault, budget: ComparisonBudget): Promise<Guess> {
    const missing = resolvePath(this.page, destination.path.replaceAll("\\", "/"));
    return guessFile({ page: this.page, written: destination.path, missing, budget, namesWith: this.namesWith });
  }

  async pathTo(target: string, { destination: { path } }: BareLink): Promise<string> {
    const slash = path.endsWith("/") && target !== "" && (await this.context.files.kind(target)) !== "file" ? "/" : "";
    return (path.startsWith("/") ? `/${target}` : relativePath(folderOf(this.page), target, path)) + slash;
  }

  async pagesNear(page: string): Promise<readonly string[]> {
    return this.context.project.neighboursIn(folderOf(page));
  }

  private readonly namesWith = cached((extension: string) =>
    this.context.project.names.of(this.context.files, extension),
  );

  /** Above the files lie GitHub's own pages, such as ../../issues. But a file of ours has just one "../" too many. */
  private async followOutside(path: string): Promise<LinkStatus> {
    const inside = path.replace(/^(?:\.\.(?:\/|$))+/, "");
    return (await this.context.files.kind(inside)) === "file" ? { kind: "no page", path } : { kind: "works" };
  }

  private async followAnchor(path: string, { query, fragment }: LinkDestination): Promise<LinkStatus> {
    const works: LinkStatus = { kind: "works", target: path };
    if (isAlwaysThere(fragment) || !isMarkdown(path)) return works;
    if (LINE_ANCHOR.test(fragment) && /[?&]plain=1(?:&|$)/.test(query)) return works;
    const anchors = await this.anchorsOf(path);
    return !anchors || anchors.has(fragment) ? works : { kind: "no anchor", path, fragment, anchors };
  }

  private readonly anchorsOf = cached(async (path: string): Promise<Anchors | undefined> => {
    const page = await this.context.project.pages.read(this.context.files, path);
    return page && !page.document().tooDeep ? gitHubAnchors(page) : undefined;
  });

  /** The page that GitHub shows below a folder's files. */
  private async readmeOf(folder: string): Promise<string | undefined> {
    const { files } = this.context;
    const folders = folder === "" ? [".github", "", "docs"] : [folder];
    // The usual names come first because a listing costs a pass over every path.
    for (const directory of folders) {
      for (const name of ["README.md", "readme.md", "Readme.md"]) {
        if (await files.exists(posix.join(directory, name))) return posix.join(directory, name);
      }
    }
    const readmes = await files.list(`**/${anyCase("readme")}*`, { all: true });
    const found = folders.flatMap((directory) =>
      readmes.filter(
        (path) => path.startsWith(directory) && /^readme(?:\.\w+)?$/i.test(posix.relative(directory, path)),
      ),
    );
    return found.find(isMarkdown) ?? found[0];
  }
}

function isAlwaysThere(fragment: string): boolean {
  return /^(?:|top|readme|readme-ov-file)$/i.test(fragment);
}
