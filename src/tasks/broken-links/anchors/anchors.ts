import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import Slugger, { slug } from "github-slugger";
import { type HtmlPart, htmlParts } from "../page/html.js";
import type { Block, Document } from "../page/markdown.js";

export type Anchor = {
  name: string;
  /** The heading's text; absent for an `id` or `name` attribute. */
  heading?: string;
  /** Another heading of the page has the same text. */
  repeated?: boolean;
  /** An id that the author put in the heading. Unlike its slug, that outlasts a rewording and works on a built site. */
  ownId?: string;
};

/** By `anchorKey`. */
export type Anchors = ReadonlyMap<string, Anchor>;

/** GitHub adds a prefix to every id, and finds one with or without it, in any letter case. */
export function anchorKey(name: string): string {
  return name.toLowerCase().replace(/^user-content-/, "");
}

export function findAnchors(document: Document): Anchors {
  const anchors = new Map<string, Anchor>();
  const slugger = new Slugger();
  let heading: string | undefined;
  let ownId: string | undefined;
  for (const part of document.blocks.flatMap((block) => partsOf(block, document))) {
    if (part.kind === "text") {
      if (heading !== undefined) heading += part.text;
    } else if (part.kind === "open") {
      if (isHeading(part.name)) [heading, ownId] = ["", undefined];
      for (const { name: attribute, value } of part.attributes) {
        if (attribute !== "id" && attribute !== "name") continue;
        const name = decodeHTMLAttribute(value);
        if (anchors.has(anchorKey(name))) continue;
        anchors.set(anchorKey(name), { name });
        ownId ||= name || undefined;
      }
    } else if (heading !== undefined && isHeading(part.name)) {
      const name = slugger.slug(heading);
      const first = anchors.get(slug(heading));
      const repeated = name !== slug(heading);
      if (first && repeated) first.repeated = true;
      anchors.set(anchorKey(name), { name, heading, repeated, ownId });
      heading = undefined;
    }
  }
  return anchors;
}

function isHeading(tag: string): boolean {
  return /^h[1-6]$/.test(tag);
}

/** A block as the HTML that GitHub makes of it, as far as anchors depend on that. */
function partsOf({ kind, content }: Block, document: Document): HtmlPart[] {
  if (kind === "html") {
    return Array.from(htmlParts(content), (part) =>
      part.kind === "text" ? { ...part, text: decodeHTML(part.text) } : part,
    );
  }
  if (kind !== "heading" && !/<h[1-6]|\b(?:id|name)\s*=/i.test(content)) return [];
  const parts = document.inline(content).flatMap((token): HtmlPart[] => {
    if (token.type === "html_inline") return [...htmlParts(token.content)];
    // The backticks drop out of the slug, and tell a repair that the heading names code.
    if (token.type === "code_inline") return [{ kind: "text", text: `\`${token.content}\`` }];
    return token.type === "image" ? [] : [{ kind: "text", text: token.content }];
  });
  if (kind !== "heading") return parts;
  return [{ kind: "open", name: "h1", attributes: [] }, ...parts, { kind: "close", name: "h1" }];
}
