import { type Files, SkipUnit } from "../../../index.js";
import { readUnit } from "../../read-unit.js";
import { lazy } from "../cached.js";
import { FRONT_MATTER } from "./front-matter.js";
import { findLinks, type Links, mayHaveLinks } from "./links.js";
import { type Document, parseDocument } from "./markdown.js";
import type { Dialect } from "./mask-syntax.js";
import { findOutline, type Outline } from "./outline.js";

/** Far more than GitHub renders, since a long changelog or API reference is still read elsewhere. */
export const LARGEST_PAGE = 4 * 1024 * 1024;

/** A Markdown text, parsed only as far as it is asked about. */
export class Page {
  readonly document: () => Document = lazy(() => parseDocument(this.text, this.dialect));
  readonly outline: () => Outline = lazy(() => findOutline(this.document()));
  readonly links: () => Links = lazy(() =>
    mayHaveLinks(this.text)
      ? findLinks(this.document(), Boolean(this.dialect.templates))
      : { links: [], unchecked: [] },
  );

  constructor(
    readonly text: string,
    private readonly dialect: Dialect = {},
  ) {}

  /** It has front matter and next to no text, so a layout or a script fills it. */
  isShell(): boolean {
    return (
      FRONT_MATTER.test(this.text) &&
      this.outline().length === 0 &&
      this.document().blocks.filter(({ kind }) => kind === "text").length < 2
    );
  }

  /** The parser gave up on a part of the page, so `links` may lack some. */
  mayHideLinks(): boolean {
    return mayHaveLinks(this.text) && this.document().tooDeep;
  }
}

/** A cache of the pages used last. It is given the text each time: snapshots differ, and each read is evidence. */
export class Pages {
  private readonly pages = new Map<string, Page>();
  private characters = 0;

  constructor(
    private readonly dialectOf: (path: string) => Dialect,
    private readonly capacity = 16_000_000,
  ) {}

  of(path: string, text: string): Page {
    const known = this.pages.get(path);
    const page = known?.text === text ? known : new Page(text, this.dialectOf(path));
    this.pages.delete(path);
    this.pages.set(path, page);
    this.characters += text.length - (known?.text.length ?? 0);
    if (this.characters > this.capacity) this.evict();
    return page;
  }

  /** Undefined where `textIfAny` is. */
  async read(files: Files, path: string): Promise<Page | undefined> {
    const text = await textIfAny(files, path);
    return text === undefined ? undefined : this.of(path, text);
  }

  private evict(): void {
    for (const [path, { text }] of this.pages) {
      if (this.characters <= this.capacity) return;
      this.pages.delete(path);
      this.characters -= text.length;
    }
  }
}

/** Undefined for what is missing, is no regular file, is too large or is not text. */
export async function textIfAny(files: Files, path: string): Promise<string | undefined> {
  if ((await files.kind(path)) !== "file") return undefined;
  try {
    return await readUnit(files, path, LARGEST_PAGE);
  } catch (error) {
    if (error instanceof SkipUnit) return undefined;
    throw error;
  }
}
