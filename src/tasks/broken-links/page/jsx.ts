import type MarkdownIt from "markdown-it";

const ESM = /(?:import|export)[\s{*]/y;
const TAG_START = /<\/?(?:[A-Za-z][\w.:-]*(?=[\s/>])|(?=>))/y;
/** Strings and comments are matched whole, so that a brace or a ">" inside one counts for nothing. */
const JSX_PART = /[{}>]|"[^"\n]*"|(?<!\w)'[^'\n]*'|`(?:[^`\\]|\\[\s\S])*`|\/\*[\s\S]*?\*\/|\n\n/g;
/** Looking for the end of each "{" that has none would take quadratic time. */
const LONGEST_JSX = 20_000;
const DEEPEST = 20;

/**
 * Teaches the parser MDX. MDX's own parser is some thirty times slower, and gives up on a page at its first mistake.
 * Tags become HTML tokens, and imports and expressions are dropped.
 */
export function readJsx(markdown: InstanceType<typeof MarkdownIt>): void {
  markdown.disable(["code", "html_block", "html_inline"]);
  // In MDX no depth of indentation makes code. Lists lose their nesting this way, which no link depends on.
  markdown.block.State = class extends markdown.block.State {
    constructor(...args: ConstructorParameters<typeof markdown.block.State>) {
      super(...args);
      for (const [line, indent] of this.sCount.entries()) this.sCount[line] = Math.min(indent, 3);
    }
  };

  markdown.block.ruler.before("table", "esm", (state, first, pastLast) => {
    ESM.lastIndex = state.bMarks[first] ?? 0;
    if (state.level > 0 || !ESM.test(state.src)) return false;
    let end = ESM.lastIndex - 1;
    // A blank line ends the statement, unless it lies between braces.
    while (end < state.src.length && !state.src.startsWith("\n\n", end)) end = endOfJsx(state.src, end) ?? end + 1;
    while (state.line < pastLast && (state.bMarks[state.line] ?? 0) < end) state.line++;
    return true;
  });

  markdown.block.ruler.before(
    "table",
    "jsx_lines",
    (state, first, pastLast, silent) => {
      const start = (state.bMarks[first] ?? 0) + (state.tShift[first] ?? 0);
      const end = endOfJsx(state.src, start);
      if (end === undefined) return false;
      let last = first;
      while (last + 1 < pastLast && (state.eMarks[last] ?? 0) < end) last++;
      if (state.src.slice(end, state.eMarks[last]).trim() !== "") return false;
      if (silent) return true;
      state.line = last + 1;
      if (state.src[start] === "{") return true;
      const token = state.push("html_block", "", 0);
      token.map = [first, state.line];
      token.content = state.getLines(first, state.line, state.blkIndent, false);
      return true;
    },
    { alt: ["paragraph", "reference", "blockquote"] },
  );

  markdown.inline.ruler.before("autolink", "jsx", (state, silent) => {
    const end = endOfJsx(state.src, state.pos);
    if (end === undefined || end > state.posMax) return false;
    const type = state.src[state.pos] === "{" ? "expression" : "html_inline";
    if (!silent) state.push(type, "", 0).content = state.src.slice(state.pos, end);
    state.pos = end;
    return true;
  });
}

/** Where the tag, comment or `{expression}` that starts at an offset ends, if one does. */
function endOfJsx(text: string, start: number): number | undefined {
  TAG_START.lastIndex = start;
  const isTag = text[start] === "<" && TAG_START.test(text);
  if (!isTag && text[start] !== "{" && !text.startsWith("<!--", start)) return undefined;
  const window = text.slice(start, start + LONGEST_JSX);
  if (window.startsWith("<!--")) return window.includes("-->") ? start + window.indexOf("-->") + 3 : undefined;
  let depth = 0;
  for (const { 0: part, index } of window.matchAll(JSX_PART)) {
    if (part === "{") depth++;
    else if (part === "}") depth--;
    if (depth === 0 && part === (isTag ? ">" : "}")) return start + index + 1;
    if (depth < 0 || depth > DEEPEST || (depth === 0 && part === "\n\n")) return undefined;
  }
  return undefined;
}

/** A tag with each `={expression}` turned into a quoted template's placeholder, which an HTML tokenizer can read. */
export function withoutExpressions(tag: string): string {
  let plain = "";
  let copiedUpTo = 0;
  for (let start = tag.indexOf("={") + 1; start > 0; start = tag.indexOf("={", Math.max(copiedUpTo, start)) + 1) {
    const end = endOfJsx(tag, start);
    if (end === undefined || end - start < 3) continue;
    plain += `${tag.slice(copiedUpTo, start)}"${"{".repeat(end - start - 2)}"`;
    copiedUpTo = end;
  }
  return plain + tag.slice(copiedUpTo);
}
