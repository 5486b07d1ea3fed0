import { structuredPatch } from "diff";
import type { FileChange, UnitInput } from "../../index.js";
import { codeOnly, surplus, wordsOf } from "../code-only.js";
import { saysItIsGenerated } from "../generated-notice.js";
import { linesOf } from "./additions.js";
import { cannotFetch, findCommit } from "./bookmark.js";
import type { Code } from "./code.js";
import { countIn, otherSpellings } from "./names.js";
import { type Pages, readPages, writablePages } from "./pages.js";
import type { CommitUnit } from "./units.js";

/** Keeps the one request that most commits cost to about 3,000 tokens. */
const MOST_DIFF_CHARACTERS = 10_000;
const LONGEST_LINE = 240;
const DIFF_TIMEOUT_MS = 5000;

export type CommitInput = UnitInput<object, Code, CommitUnit>;

export type ChangedFile = { path: string; before: string; after: string };

/** What one commit did to the code and to the pages, with the pages as they are now. */
export type Change = {
  id: string;
  subject: string;
  code: ChangedFile[];
  docs: ChangedFile[];
  pages: Pages;
  /** The pages that may be added to. */
  writable: string[];
};

/** Undefined if the commit has left the history. */
export async function readChange(input: CommitInput): Promise<Change | undefined> {
  const { shared: code, repo, unit, task } = input;
  const history = code.historyIn(input);
  const commit = await findCommit(history, unit.key);
  if (!commit) return undefined;
  const pages = await readPages(repo, unit.pages);
  const changes = code.changesOf(commit, repo.root);
  const ofCode = changes.filter(({ path }) => code.isCode(path));
  const ofDocs = changes.filter(({ path }) => pages.has(path));
  const ids = [...ofCode, ...ofDocs].flatMap(({ before, after }) => [before, after]);
  const texts = await history.read(ids.filter((id) => id !== undefined));
  if (!texts) throw cannotFetch();
  const withTexts = ({ path, before = "", after = "" }: FileChange): ChangedFile => ({
    path,
    before: texts.get(before) ?? "",
    after: texts.get(after) ?? "",
  });
  const byHand = ofCode.map(withTexts).filter(({ path, after }) => !saysItIsGenerated(path, after));
  return {
    id: commit.id,
    subject: commit.subject,
    code: byHand,
    docs: ofDocs.map(withTexts),
    pages,
    writable: await writablePages(repo, pages, task.writes),
  };
}

/** The files' text before or after the commit, without comments. */
export function codeAt(when: "before" | "after", files: readonly ChangedFile[]): string {
  return files.map((file) => codeOnly(file.path, file[when])).join("\n");
}

/** False for a commit that only removes, moves, formats or comments. */
export function addsWords({ code }: Change): boolean {
  return surplus(wordsOf(codeAt("after", code)), wordsOf(codeAt("before", code))).length > 0;
}

export function addsToCode({ code }: Change, name: string): boolean {
  const [before, after] = [codeAt("before", code), codeAt("after", code)];
  return [name, ...otherSpellings(name)].some((spelling) => countIn(after, spelling) > countIn(before, spelling));
}

export function addsToDocs({ docs }: Change, name: string): boolean {
  return docs.some(({ before, after }) => countIn(after, name) > countIn(before, name));
}

/** The commit as the model is shown it. Of a large one, that is only the lines in which a new word first stands. */
export function showChange({ subject, code }: Change): { text: string; isCut: boolean } {
  const whole = code.map((file) => showDiff(file, 3)).join("");
  const isLarge = whole.length > MOST_DIFF_CHARACTERS;
  const shown = isLarge ? linesWithNewWords(code) : whole;
  const note = isLarge ? "It is large, so these are only the added lines that bring a new word.\n" : "";
  const text = `The commit's subject: ${subject}\n${note}\n${shown.slice(0, MOST_DIFF_CHARACTERS).toWellFormed()}`;
  return { text, isCut: shown.length > MOST_DIFF_CHARACTERS };
}

export function showDiff(file: ChangedFile, context: number): string {
  const hunks = hunksOf(file, context).map(({ newStart, lines }) => `@@ line ${newStart}\n${lines.join("\n")}\n`);
  return `--- ${file.path}\n${hunks.join("")}`;
}

/** Each run of added lines as one text, with all that stands above it. */
export function addedPassages(file: ChangedFile): { above: string; text: string }[] {
  const page = linesOf(file.after);
  return hunksOf(file, 0).map(({ newStart, lines }) => ({
    above: page.slice(0, newStart - 1).join(""),
    text: lines.flatMap((line) => (line[0] === "+" ? line.slice(1) : [])).join("\n"),
  }));
}

function hunksOf({ path, before, after }: ChangedFile, context: number): { newStart: number; lines: string[] }[] {
  const patch = structuredPatch(path, path, before, after, "", "", { context, timeout: DIFF_TIMEOUT_MS });
  return patch?.hunks ?? [{ newStart: 1, lines: after.split("\n").map((line) => `+${line}`) }];
}

function linesWithNewWords(files: readonly ChangedFile[]): string {
  const seen = new Set(wordsOf(codeAt("before", files)));
  // Whatever a new file gives users has to be reached from an old one, so those come first.
  const oldFirst = files.toSorted((a, b) => Number(a.before === "") - Number(b.before === ""));
  const shown: string[] = [];
  for (const { path, after } of oldFirst) {
    const lines: string[] = [];
    for (const [index, line] of codeOnly(path, after).split("\n").entries()) {
      const fresh = wordsOf(line).filter((word) => !seen.has(word));
      for (const word of fresh) seen.add(word);
      if (fresh.length > 0) lines.push(`${index + 1}: ${line.trim().slice(0, LONGEST_LINE)}`);
    }
    if (lines.length > 0) shown.push(`--- ${path}`, lines.join("\n"));
  }
  return shown.join("\n");
}
