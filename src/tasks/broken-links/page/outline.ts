import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { type HtmlPart, htmlParts } from "./html.js";
import type { Block, Document } from "./markdown.js";

export type Heading = {
  /** What a reader sees, with code in backticks. Those drop out of a slug, and tell a repair that it names code. */
  text: string;
  /** The Markdown of it, or undefined for a heading in HTML. */
  source?: string;
  level: number;
  /** An `id` or `name` in HTML that the author put in the heading. */
  ownId?: string;
};

/** All that may become an anchor of a page, in its order: headings, and the `id` and `name` attributes in its HTML. */
export type Outline = (Heading | string)[];

export function findOutline(document: Document): Outline {
  const outline: Outline = [];
  let heading: Heading | undefined;
  for (const block of document.blocks) {
    if (block.kind === "heading") heading = { text: "", source: block.content, level: block.level ?? 1 };
    for (const part of partsOf(block, document)) {
      if (part.kind === "text") {
        if (heading) heading.text += part.text;
      } else if (part.kind === "open") {
        if (isHeading(part.name) && block.kind !== "heading") heading = { text: "", level: Number(part.name.slice(1)) };
        for (const { name, value } of part.attributes) {
          if ((name !== "id" && name !== "name") || value === "") continue;
          outline.push(decodeHTMLAttribute(value));
          if (heading) heading.ownId ??= decodeHTMLAttribute(value);
        }
      } else if (heading && isHeading(part.name)) {
        outline.push(heading);
        heading = undefined;
      }
    }
  }
  return outline;
}

function isHeading(tag: string): boolean {
  return /^h[1-6]$/i.test(tag);
}

/** A block as the HTML that is made of it, as far as anchors depend on that. */
function partsOf({ kind, content }: Block, document: Document): HtmlPart[] {
  if (kind === "html") {
    return htmlParts(content).map((part) => (part.kind === "text" ? { ...part, text: decodeHTML(part.text) } : part));
  }
  if (kind !== "heading" && !/<h[1-6]|\b(?:id|name)\s*=/i.test(content)) return [];
  const parts = document.inline(content).flatMap((token): HtmlPart[] => {
    if (token.type === "html_inline") return htmlParts(token.content);
    if (token.type === "code_inline") return [{ kind: "text", text: `\`${token.content}\`` }];
    return token.type === "image" ? [] : [{ kind: "text", text: token.content }];
  });
  return kind === "heading" ? [...parts, { kind: "close", name: "h1" }] : parts;
}
