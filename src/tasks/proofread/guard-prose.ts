import type { Files } from "../../index.js";
import type { Layout, Passage } from "./formats/layout.js";
import { type ReadLayout, readerFor } from "./formats/reader-for.js";
import { replaceLines, withPlainLineEnds } from "./lines.js";
import type { Rewording } from "./links-to-heading.js";

type Page = Layout & { text: string };
type Change = { before: Passage; after: Passage };
type Refusal = { refused: string };

const STRUCTURE: Refusal = { refused: "It changed the page's structure, which this task leaves alone." };

/** A page's edits are all checked against one text, and a few pages are fixed side by side. */
const PAGES_KEPT = 16;
const recentPages = new Map<string, { saved: string; page: Page }>();

/** Refuses an edit that changes anything but prose. `text` is the page with what else the edit needs. */
export async function guardProse(input: {
  repo: Files;
  path: string;
  before: string;
  after: string;
}): Promise<(Refusal & { outOfScope?: true }) | { text: string } | undefined> {
  const { repo, path } = input;
  const read = await readerFor(path);
  const after = readPage(read, input.after);
  const changes = compare(recentPage(read, path, input.before), after);
  if ("refused" in changes) return { ...changes, outOfScope: true };

  const rewordings = changes.flatMap(rewordingsIn);
  if (rewordings.length > 0) {
    const { findLinkingFile } = await import("./links-to-heading.js");
    const file = await findLinkingFile(repo, { path, text: after.text }, rewordings);
    if (file !== undefined)
      return { refused: `It changed a heading that ${file} links to, which would break the link.` };
  }

  const longerLines = new Map(changes.flatMap((change) => [...(change.after.longerLines?.() ?? [])]));
  return longerLines.size > 0 ? { text: replaceLines(input.after, longerLines) } : undefined;
}

function readPage(read: ReadLayout, saved: string): Page {
  const text = withPlainLineEnds(saved);
  return { ...read(text), text };
}

function recentPage(read: ReadLayout, path: string, saved: string): Page {
  const known = recentPages.get(path);
  const page = known?.saved === saved ? known.page : readPage(read, saved);
  recentPages.delete(path);
  recentPages.set(path, { saved, page });
  const [oldest] = recentPages.keys();
  if (oldest !== undefined && recentPages.size > PAGES_KEPT) recentPages.delete(oldest);
  return page;
}

/** The passages that differ, provided that they differ only in their prose and that all around them is the same. */
function compare(before: Page, after: Page): Change[] | Refusal {
  if (before.passages.length !== after.passages.length) return STRUCTURE;
  const changes: Change[] = [];
  for (let index = 0; index <= before.passages.length; index++) {
    const [oldGap, newGap] = [textAbove(before, index), textAbove(after, index)];
    if (oldGap !== newGap) return refuseAnyChange(oldGap.split("\n"), newGap.split("\n")) ?? STRUCTURE;
    const [old, edited] = [before.passages[index], after.passages[index]];
    if (old === undefined || edited === undefined) break;
    if (old.kind !== edited.kind) return STRUCTURE;
    if (before.text.slice(old.start, old.end) === after.text.slice(edited.start, edited.end)) continue;
    const refusal = refuseAnyChange(old.markup(), edited.markup());
    if (refusal) return refusal;
    changes.push({ before: old, after: edited });
  }
  return refuseAnyChange(before.spans, after.spans) ?? changes;
}

/** What stands between a passage and the one before it, or after the last. */
function textAbove({ text, passages }: Page, index: number): string {
  return text.slice(passages[index - 1]?.end ?? 0, passages[index]?.start);
}

function refuseAnyChange(before: string[], after: string[]): Refusal | undefined {
  if (before.length === after.length && before.every((part, index) => part === after[index])) return undefined;
  const changed = firstMissing(before, after) ?? firstMissing(after, before) ?? "";
  if (changed.trim() === "") return STRUCTURE;
  const shown = JSON.stringify(changed.trim().slice(0, 80));
  return { refused: `It changed code, a link or markup, which this task leaves alone: ${shown}.` };
}

/** The first part that `others` has fewer of. */
function firstMissing(parts: string[], others: string[]): string | undefined {
  const left = new Map<string, number>();
  for (const part of others) left.set(part, (left.get(part) ?? 0) + 1);
  for (const part of parts) {
    const count = left.get(part) ?? 0;
    if (count === 0) return part;
    left.set(part, count - 1);
  }
  return undefined;
}

function rewordingsIn(change: Change): Rewording[] {
  const edited = change.after.headings?.() ?? [];
  const headings = (change.before.headings?.() ?? []).map((before, index) => ({ before, after: edited[index] ?? "" }));
  return headings.filter(({ before, after }) => before !== after);
}
