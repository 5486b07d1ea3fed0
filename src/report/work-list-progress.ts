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
  const lines = items.map((item) => `- ${MARKS[item.status]} ${describeItem(item)}\n`);
  // A blank line parts the list from its heading.
  return {
    heading: `Progress: ${progressFigures(items)}`,
    items: lines.map((line, at) => (at === 0 ? `\n${line}` : line)),
  };
}

/** A line for each status, so that the number of lines does not grow with the list. */
export function linesByStatus(items: readonly ItemStatus[]): string[] {
  return Object.entries(MARKS).flatMap(([status, mark]) => {
    const described = items.filter((item) => item.status === status).map(describeItem);
    return described.length === 0 ? [] : [`- ${mark} **${status}:** ${described.join(" · ")}\n`];
  });
}

function describeItem(item: ItemStatus): string {
  const why = ["done", "to do"].includes(item.status) ? "" : ` (${describeStatus(item, (key) => code(key))})`;
  return `${code(item.key)} ${prose(item.title, 120)}${why}`;
}
