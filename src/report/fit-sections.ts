/** A part of a Markdown page. It can be cut short after any item. */
export type Section = { heading?: string; items: string[] };

// Enough for a heading, and for the sentence about what was left out.
const BYTES_AROUND_ITEMS = 200;

/**
 * Renders sections within `room` bytes. Each gets an equal share, and what one does not need goes to the others.
 * `fullList` names where the items that do not fit can be read.
 */
export function fitSections(sections: Section[], room: number, fullList: string): string {
  const filled = sections.filter(({ items }) => items.length > 0);
  const sizes = filled.map(({ items }) => Buffer.byteLength(items.join("")));
  let bytesLeft = room - filled.length * (BYTES_AROUND_ITEMS + Buffer.byteLength(fullList));
  let text = "";
  for (const [index, { heading, items }] of filled.entries()) {
    const neededByLater = sizes.slice(index + 1).reduce((sum, size) => sum + size, 0);
    const equalShare = bytesLeft / (filled.length - index);
    const shown = itemsThatFit(items, Math.max(equalShare, bytesLeft - neededByLater));
    bytesLeft -= Buffer.byteLength(shown.join(""));

    if (heading) text += `\n### ${heading}\n`;
    text += shown.join("");
    const omitted = items.length - shown.length;
    if (omitted > 0) {
      text += `\n${omitted} more did not fit here, and ${omitted === 1 ? "is" : "are"} in the ${fullList}.\n`;
    }
  }
  return text;
}

/** The first items, as many as fit in `room` bytes together. */
export function itemsThatFit(items: readonly string[], room: number): string[] {
  const fitting: string[] = [];
  let used = 0;
  for (const item of items) {
    used += Buffer.byteLength(item);
    if (used > room) break;
    fitting.push(item);
  }
  return fitting;
}
