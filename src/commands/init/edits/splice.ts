// Changes to a person's file, each of which leaves every other byte as it is.

/** How the project's formatter wants what is added. */
export type Style = { width: number; quote: '"' | "'" };

/** Puts text in the place of a range, with the file's own line ends. */
export function splice(text: string, from: number, to: number, inserted: string): string {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  return text.slice(0, from) + inserted.replace(/\r?\n/g, lineEnd) + text.slice(to);
}

export function insert(text: string, at: number, inserted: string): string {
  return splice(text, at, at, inserted);
}

export function appendLines(text: string, lines: string): string {
  return insert(text, text.length, `${text === "" || text.endsWith("\n") ? "" : "\n"}${lines}\n`);
}

/** Adds lines below the one that holds the offset. */
export function insertBelow(text: string, offset: number, lines: string): string {
  return insert(text, endOfLine(text, offset), `\n${lines}`);
}

export function startOfLine(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** Where the line's end begins. */
export function endOfLine(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(startOfLine(text, offset)))?.[0] ?? "";
}

export function indented(lines: string, indent: string): string {
  return lines.replace(/^(?=.)/gm, indent);
}

export type Range = { start: number; end: number };

/** Adds an item after the last one of a list or an object in brackets. A comment beside that one stays beside it. */
export function addAfterLast(text: string, brackets: Range, last: Range | undefined, item: string): string {
  if (!last) return insert(text, brackets.start + 1, item);
  const hasOwnLine = startOfLine(text, last.start) > brackets.start && endOfLine(text, last.end) < brackets.end;
  const [rest, comma] = /^[ \t]*(,?)[ \t]*(?:(?:\/\/|#).*)?(?=\r?\n)/.exec(text.slice(last.end)) ?? [];
  if (!hasOwnLine || rest === undefined) return insert(text, last.end, `, ${item}`);
  const added = insertBelow(text, last.end, indented(item, indentAt(text, last.start)) + comma);
  return comma ? added : insert(added, last.end, ",");
}
