import type { ItemStatus } from "../core/run-result.js";
import { code, prose } from "./escape.js";

const MARKS: Record<ItemStatus["status"], string> = {
  done: "✅",
  "to do": "⬜",
  waiting: "⏳",
  "needs a person": "❓",
  rejected: "🚫",
  dismissed: "🚫",
};
const KEYS_SHOWN = 5;

export function progressFigures(items: readonly ItemStatus[]): string {
  return `${items.filter(({ status }) => status === "done").length} of ${items.length} done`;
}

/** The text is not escaped, except that each item's key goes through `show`. */
export function describeStatus({ status, waitsFor }: ItemStatus, show = (key: string): string => key): string {
  if (!waitsFor) return status;
  const more = waitsFor.length > KEYS_SHOWN ? ` and ${waitsFor.length - KEYS_SHOWN} more` : "";
  return `waits for ${waitsFor.slice(0, KEYS_SHOWN).map(show).join(", ")}${more}`;
}

/** A section of Markdown with a line for each item. It has no lines for a task that is not a work list. */
export function progressSection(items: readonly ItemStatus[]): { heading: string; items: string[] } {
  const lines = items.map((item) => {
    const why = ["done", "to do"].includes(item.status) ? "" : ` (${describeStatus(item, (key) => code(key))})`;
    return `- ${MARKS[item.status]} ${code(item.key)} ${prose(item.title, 120)}${why}\n`;
  });
  // A blank line parts the list from its heading.
  return {
    heading: `Progress: ${progressFigures(items)}`,
    items: lines.map((line, at) => (at === 0 ? `\n${line}` : line)),
  };
}
