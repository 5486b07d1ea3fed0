// One parser reads every kind of Markdown. What it would misread is first overwritten with text of the same length that
// it reads rightly, so that each offset stays the page's own.

import { FRONT_MATTER } from "./front-matter.js";

/** How a kind of Markdown differs from GitHub's, as far as links and anchors go. */
export type Dialect = {
  /** MDX: imports, `{expressions}` and JSX, with no indented code. */
  jsx?: boolean;
  /** `{{ … }}` and `{% … %}` are filled in before the Markdown is read. */
  templates?: boolean;
  /** Python-Markdown: `!!! note` and `=== "Tab"` hold indented Markdown, and `#Title` needs no space. */
  python?: boolean;
  /** A tag with the attribute `markdown` holds Markdown. */
  markdownInHtml?: boolean;
};

/** Stands for each character of a template's tag. It has no meaning in Markdown or HTML. */
export const TEMPLATE_MARK = "\uE000";

const FOOTNOTE_LABEL = /^([ \t>]*)(\[\^[^\s[\]]+\]:)/gm;
const INDENTING_MARK = /^([ \t>]*)(?:!!! |\?\?\?[ +]|===[ !+](?=[ !+]*")|: {3})/gm;
const TIGHT_HEADING = /^(#{1,5})#(?=[^\s#])/gm;
const TEMPLATE_TAG = /\{\{(?:(?!\{\{|```|\n\s*\n)[\s\S])*?\}\}|\{%(?:(?!\{%|```|\n\s*\n)[\s\S])*?%\}/g;
const TEMPLATE_CODE = [
  /\{%-?\s*(highlight|comment)\b(?:(?!\{%-?\s*\1\b)[\s\S])*?\{%-?\s*end\1\s*-?%\}/g,
  /\{\{<\s*(highlight|comment|code\w*|text|mermaid|katex|math)\b(?:(?!\{\{<\s*\1\b)[\s\S])*?\{\{<\s*\/\s*\1\s*>\}\}/gi,
];
const TAG_AROUND_MARKDOWN = /^[ \t]*<[a-z][^<>\n]*\smarkdown\b[^<>\n]*>/gm;

export function blank(text: string): string {
  return text.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));
}

export function mask(text: string, dialect: Dialect): { source: string; bodyStart: number } {
  const matter = FRONT_MATTER.exec(text)?.[0];
  const bodyStart = matter?.length ?? (text.startsWith("\uFEFF") ? 1 : 0);
  let body = text.slice(bodyStart);
  // Footnotes, admonitions and tabs all nest as a list item does.
  if (body.includes("[^")) {
    body = body.replace(
      FOOTNOTE_LABEL,
      (_, indent: string, label: string) => indent + "-   ".padEnd(label.length, "^"),
    );
  }
  if (dialect.python) body = body.replace(INDENTING_MARK, "$1-   ").replace(TIGHT_HEADING, "$1 ");
  if (dialect.templates) body = maskTemplates(body);
  // With round brackets the tag starts a paragraph, and no block of HTML that would swallow the Markdown after it.
  if (dialect.markdownInHtml) {
    body = body.replace(TAG_AROUND_MARKDOWN, (line) => line.replace("<", "(").replace(">", ")"));
  }
  return { source: (matter ? blank(matter) : text.slice(0, bodyStart)) + body, bodyStart };
}

function maskTemplates(text: string): string {
  return TEMPLATE_CODE.reduce((rest, code) => rest.replace(code, blank), text)
    .replace(TEMPLATE_TAG, (tag) => tag.replace(/[^\r\n]/g, TEMPLATE_MARK))
    .replace(new RegExp(`^[ \\t]*${TEMPLATE_MARK}+[ \\t]*$`, "gm"), blank);
}
