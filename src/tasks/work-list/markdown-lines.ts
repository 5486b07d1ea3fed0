// People type plans loosely, with boxes that have no bullet and any indentation, and an item is changed byte for byte.
// A Markdown parser would read such text otherwise, and gives no positions inside a line.

/** A block that is never closed runs to the end of the text. */
const FENCED_BLOCK = /^[ \t]*(?<fence>`{3,}|~{3,})[^`\r\n]*$[\s\S]*?(?:^[ \t]*\k<fence>[`~]*[ \t]*$|(?![\s\S]))/;
/** These stay. They are matched only so that a "<!--" in them starts no comment. */
const INLINE_CODE_OR_ESCAPE = /`[^`\r\n]+`|\\./;
const COMMENT = /<!--[\s\S]*?-->/;
const SPECIAL = new RegExp(`${FENCED_BLOCK.source}|${INLINE_CODE_OR_ESCAPE.source}|${COMMENT.source}`, "gm");

/** The lines of a text, each with its own line end. */
export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** The lines of a Markdown file, with code blocks and comments left blank. */
export function proseLines(text: string): string[] {
  const prose = text.replace(SPECIAL, (match, fence: string | undefined) => {
    const isHidden = fence !== undefined || match.startsWith("<!--");
    return isHidden ? match.replace(/[^\r\n]/g, " ") : match;
  });
  return splitLines(prose).map((line) => line.trimEnd());
}
