import { type Anchors, findAnchors } from "../anchors/anchors.js";
import { findLinks, type Link, mayHaveLinks } from "./links.js";
import { type Document, parseDocument } from "./markdown.js";

/** Far more than GitHub renders, since a long changelog or API reference is still read elsewhere. */
export const LARGEST_PAGE = 4 * 1024 * 1024;

/** A Markdown text, parsed only as far as it is asked about. */
export class Page {
  private parsed?: Document;
  private foundLinks?: Link[];
  private foundAnchors?: Anchors;

  constructor(readonly text: string) {}

  get links(): readonly Link[] {
    this.foundLinks ??= mayHaveLinks(this.text) ? findLinks(this.document) : [];
    return this.foundLinks;
  }

  get anchors(): Anchors {
    this.foundAnchors ??= findAnchors(this.document);
    return this.foundAnchors;
  }

  private get document(): Document {
    this.parsed ??= parseDocument(this.text);
    return this.parsed;
  }
}

/** The pages used last. It is given the text each time, as snapshots differ and each read is a unit's evidence. */
export class Pages {
  private readonly pages = new Map<string, Page>();
  private characters = 0;

  constructor(private readonly capacity = 16_000_000) {}

  of(path: string, text: string): Page {
    const known = this.pages.get(path);
    const page = known?.text === text ? known : new Page(text);
    this.pages.delete(path);
    this.pages.set(path, page);
    this.characters += text.length - (known?.text.length ?? 0);
    if (this.characters > this.capacity) this.evict();
    return page;
  }

  private evict(): void {
    for (const [path, { text }] of this.pages) {
      if (this.characters <= this.capacity) return;
      this.pages.delete(path);
      this.characters -= text.length;
    }
  }
}
