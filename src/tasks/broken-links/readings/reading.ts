import type { Files } from "../../../index.js";
import type { Anchors } from "../anchors/anchors.js";
import type { Link } from "../page/links.js";
import type { ComparisonBudget, Guess } from "../repair/guess.js";
import type { RepositoryFacts } from "../repository-facts.js";
import type { Unchecked } from "../unchecked-reasons.js";

/** As much of a link as decides where it leads. */
export type BareLink = Pick<Link, "destination" | "kind" | "quote">;

/** `target` is the file that a link leads to, and `path` is what is missing or the page that lacks the anchor. */
export type LinkStatus =
  | { kind: "works"; target?: string }
  | { kind: "unchecked"; why: Unchecked }
  | { kind: "no page"; path: string }
  | { kind: "no anchor"; path: string; fragment: string; anchors: Anchors };

export type Fault = Extract<LinkStatus, { kind: "no page" | "no anchor" }>;
export type MissingAnchor = Extract<LinkStatus, { kind: "no anchor" }>;

/** `files` start at the top of the repository, and record what is read as the evidence of the page being judged. */
export type PageContext = { files: Files; project: RepositoryFacts };

/** One way in which a page is read: on GitHub, or on a site. Make a new one each time that a page is judged. */
export interface Reading {
  /** The generator's name, for a site that we know. */
  readonly site?: string;
  follow(link: BareLink): Promise<LinkStatus>;
  /** The files that a link with no page may have meant. */
  guess(link: BareLink, fault: Fault, budget: ComparisonBudget): Promise<Guess>;
  /** A path to a file, written as the link's own is, if there is one that this reading follows. */
  pathTo(target: string, like: BareLink): Promise<string | undefined>;
  /** The pages to which a section of this one may have moved. */
  pagesNear(page: string): Promise<readonly string[]>;
}

export function isFault(verdict: LinkStatus): verdict is Fault {
  return verdict.kind === "no page" || verdict.kind === "no anchor";
}

export function unchecked(why: Unchecked): Exclude<LinkStatus, Fault> {
  return { kind: "unchecked", why };
}

export function withDestination(link: BareLink, change: Partial<BareLink["destination"]>): BareLink {
  return { ...link, destination: { ...link.destination, ...change } };
}

/** Makes a file's content a part of the page's evidence, without reading it. */
export async function dependOn(files: Files, path: string): Promise<void> {
  if ((await files.kind(path)) === "file") await files.size(path);
}

/** Whether a path goes through a submodule or a symbolic link. */
export async function isBehindLinkOrSubmodule(files: Files, path: string): Promise<boolean> {
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
    const kind = await files.kind(path.slice(0, slash));
    if (kind !== "directory") return kind === "submodule" || kind === "link";
  }
  return false;
}
