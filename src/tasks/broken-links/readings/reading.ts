import type { Files } from "../../../index.js";
import type { Anchors } from "../anchors/anchors.js";
import type { Link } from "../page/links.js";
import type { Allowance, Guess } from "../repair/guess.js";
import type { Project } from "../repository-facts.js";
import type { Unchecked } from "../unchecked-reasons.js";

/** As much of a link as decides where it leads. */
export type Pointer = Pick<Link, "destination" | "kind" | "quote">;

/** `target` is the file that a link leads to, and `path` is what is missing or the page that lacks the anchor. */
export type Verdict =
  | { kind: "works"; target?: string }
  | { kind: "unchecked"; why: Unchecked }
  | { kind: "no page"; path: string }
  | { kind: "no anchor"; path: string; fragment: string; anchors: Anchors };

export type Fault = Extract<Verdict, { kind: "no page" | "no anchor" }>;

/** `files` are those of one judging, from the top of the repository, so that what is asked of them is its evidence. */
export type Context = { files: Files; project: Project };

/** One way in which a page is read: on GitHub, or on a site. Make one for each judging. */
export interface Reading {
  /** The generator's name, for a site that we know. */
  readonly site?: string;
  follow(link: Pointer): Promise<Verdict>;
  /** The files that a link with no page may have meant. */
  guess(link: Pointer, fault: Fault, allowance: Allowance): Promise<Guess>;
  /** A path to a file, written as the link's own is, if there is one that this reading follows. */
  pathTo(target: string, like: Pointer): Promise<string | undefined>;
  /** The pages to which a section of this one may have moved. */
  pagesNear(page: string): Promise<readonly string[]>;
}

export function isFault(verdict: Verdict): verdict is Fault {
  return verdict.kind === "no page" || verdict.kind === "no anchor";
}

export function unchecked(why: Unchecked): Exclude<Verdict, Fault> {
  return { kind: "unchecked", why };
}

export function withDestination(link: Pointer, change: Partial<Pointer["destination"]>): Pointer {
  return { ...link, destination: { ...link.destination, ...change } };
}

/** Makes a file's content a part of the page's evidence, without reading it. */
export async function dependOn(files: Files, path: string): Promise<void> {
  if ((await files.kind(path)) === "file") await files.size(path);
}

/** Whether a path goes through a submodule or a symbolic link. */
export async function isOutOfSight(files: Files, path: string): Promise<boolean> {
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
    const kind = await files.kind(path.slice(0, slash));
    if (kind !== "directory") return kind === "submodule" || kind === "link";
  }
  return false;
}
