import type { default as MarkdownIt, Token } from "markdown-it";

const ADMONITION =
  "admonition|attention|caution|danger|error|hint|important|info|note|seealso|tip|todo|warning|" +
  "versionadded|versionchanged|deprecated|dropdown|card|grid|grid-item|grid-item-card|tab|tab-set|tab-item|" +
  "margin|sidebar|topic|epigraph|figure|list-table";
const HOLDS_MARKDOWN = new RegExp(
  String.raw`^(?:\{(?:${ADMONITION})\}|(?:admonish|ad-\w+|note|tip|warning|important|caution|danger)(?:\s|$))`,
);
const MAY_HOLD_PROSE =
  /^(?:\{(?!(?:code|code-block|code-cell|sourcecode|math|mermaid)\}|\s*\.)|eval.rst|mdx-code-block)/;
const OPTIONS = /^(?:---\n[\s\S]*?\n---\n|(?:[ \t]*:[\w-]+:.*\n)+)/;

/** The Markdown in a fence that is an admonition, with empty lines in the place of its options. */
export function markdownInFence({ info, content }: Token): string | undefined {
  if (!HOLDS_MARKDOWN.test(info.trim())) return undefined;
  return content.replace(OPTIONS, (options) => options.replace(/.+/g, ""));
}

/** The words on an admonition's first line, where they are a title or its first sentence. */
export function titleOfFence({ info }: Token): string | undefined {
  return /^\{(?:admonition|note|tip|hint|warning|important|caution|dropdown|card|topic)\}\s+(\S.*)/.exec(info)?.[1];
}

/** A fence that was left open swallows prose, up to the end of the page or of the next block of code. */
export function isPlainlyCode({ info, content, markup, map }: Token, written: string): boolean {
  if (map === null || MAY_HOLD_PROSE.test(info.trim())) return false;
  const lines = content.replace(/\n$/, "").split("\n");
  const isClosed = map[1] - map[0] === lines.length + 2;
  return isClosed && !written.split("\n").some((line) => line.replace(/^[\s>]*/, "").startsWith(markup));
}

/**
 * Lets a fence end a block of HTML, as most site generators do. Otherwise the fence that closes the code would be taken
 * to open some, and code and prose would swap places.
 */
export function readFencesInHtml(parser: InstanceType<typeof MarkdownIt>): void {
  parser.block.ruler.before("html_block", "html_above_fence", (state, first, pastLast) => {
    const textOf = (line: number): string => state.getLines(line, line + 1, state.blkIndent, false);
    if (state.src[(state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0)] !== "<") return false;
    for (let line = first; line < pastLast && !state.isEmpty(line); line++) {
      if (/<(?:!--|pre|script|style)/.test(textOf(line))) return false;
      if (!/^ {0,3}(?:```[^`]*$|~~~)/.test(textOf(line))) continue;
      const token = state.push("html_block", "", 0);
      token.map = [first, line];
      token.content = state.getLines(first, line, state.blkIndent, true);
      state.line = line;
      return true;
    }
    return false;
  });
}
