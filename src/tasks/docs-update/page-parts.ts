// As much of Markdown, reStructuredText and AsciiDoc as is needed to tell where an addition stands.

const FENCED = /^[ \t>]*(?<fence>`{3,}|~{3,}).*\r?\n(?<code>[\s\S]*?)(?:^[ \t>]*\k<fence>|(?![\s\S]))/gm;
const RST_BLOCK =
  /^(?<indent>[ \t]*)(?:\.\. (?:code|code-block|sourcecode)::.*|(?!\.\. |::)\S.*::|::)\r?\n(?:[ \t]+:[\w-]+:.*\r?\n)*(?<code>(?:\k<indent>[ \t].*\r?\n?|\r?\n)+)/gm;
const ASCIIDOC_BLOCK = /^\[(?:source|,).*\r?\n----\r?\n(?<code>[\s\S]*?)(?:^----|(?![\s\S]))/gm;
const HEADING = /^(?:#+|=+) .*|^\S.*(?=\r?\n([=~^"-])\1{2,}\r?$)/gm;

/** A text's blocks of code, and all the rest. A block that is never closed runs to the end. */
export function splitOffBlocks(text: string): { blocks: string[]; prose: string } {
  const blocks: string[] = [];
  let prose = text;
  for (const pattern of [FENCED, ASCIIDOC_BLOCK, RST_BLOCK]) {
    for (const { groups } of prose.matchAll(pattern)) blocks.push(groups?.code ?? "");
    // The line that opens a block of reStructuredText may be a sentence.
    prose = prose.replace(pattern, (found) => `${/^.*::(?=\r?\n)/.exec(found)?.[0] ?? ""}\n\n`);
  }
  return { blocks, prose };
}

/** What the lines below a text are about: the heading of their section, and the name that opens the entry above. */
export function topicAtEndOf(above: string): string {
  const heading = splitOffBlocks(above).prose.match(HEADING)?.at(-1) ?? "";
  return `${heading}\n${/^[\s*+-]*`+[^`]+`/.exec(lastLineOf(above))?.[0] ?? ""}`;
}

/** Whether a sentence runs on from the last line of `above` to the first of `below`. */
export function breaksSentence(above: string, below: string): boolean {
  const line = lastLineOf(above).trim();
  const isColumns = /\S {2,}\S|\t/.test(line);
  const isUnfinished = line.endsWith(",") || (line.split(" ").length > 3 && !/[.:!?|>][)*_"]*$/.test(line));
  const goesOn = /^[ \t>]*(?:[\p{L}("]|`{1,2}[^`])/u.test(below);
  if (isColumns || !isUnfinished || !goesOn || /^(?:#+|=+|\.\.) /.test(line)) return false;
  return !splitOffBlocks(above).blocks.some((block) => block.trim() !== "" && above.endsWith(block));
}

function lastLineOf(text: string): string {
  return text.split("\n").at(text.endsWith("\n") ? -2 : -1) ?? "";
}
