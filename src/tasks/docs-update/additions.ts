import { countIn } from "./names.js";
import { topicAtEndOf } from "./page-parts.js";

/** Lines to put into a page. `pageHash` is of the text whose lines `afterLine` counts. */
export type Addition = { path: string; afterLine: number; text: string; pageHash: string };

/** Lines that go under a name's own heading or entry need not repeat it. `above` is the page up to them. */
export function isAbout(name: string, { above, text }: { above: string; text: string }): boolean {
  return countIn(text, name) > 0 || countIn(topicAtEndOf(above), name) > 0;
}

/** What stands above an addition and below it. */
export function around(page: string, afterLine: number): { above: string; below: string } {
  const lines = linesOf(page);
  return { above: lines.slice(0, afterLine).join(""), below: lines.slice(afterLine).join("") };
}

/** A page's lines, each with its line end. */
export function linesOf(page: string): string[] {
  return page.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** The page with these additions, which take its line ends. */
export function withAdditions(page: string, additions: readonly Pick<Addition, "afterLine" | "text">[]): string {
  const lineEnd = page.includes("\r\n") ? "\r\n" : "\n";
  const added = (number: number): string =>
    additions
      .filter(({ afterLine }) => afterLine === number)
      .map(({ text }) => `${text.replace(/\r?\n$/, "")}\n`.replace(/\r?\n/g, lineEnd))
      .join("");
  return linesOf(page)
    .map((line, index) => {
      const below = added(index + 1);
      return below === "" || line.endsWith("\n") ? line + below : line + lineEnd + below;
    })
    .join("");
}
