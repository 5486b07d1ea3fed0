import { isDeepStrictEqual } from "node:util";
import {
  ancestors,
  descendants,
  isFunction,
  languageOf,
  type Node,
  parseSource,
  type Source,
  show,
} from "../syntax.js";
import { changedStatements, type Hunk } from "./changed-statements.js";
import { whyCommentsDiffer } from "./comments.js";
import { declaredNames, isPublic, mayHaveEffect } from "./declarations.js";
import { type Deletion, type Doubt, readDeletion, readImports } from "./deletions.js";
import { isImport } from "./imports.js";
import { inlineTests } from "./inline-tests.js";
import { mentions } from "./name-search.js";
import { type Rewrite, readRewrite } from "./rewrites.js";

/** A fix that may be kept, if a search and the tests bear it out. */
export type Change = { before: Source; after: Source; deletions: Deletion[]; rewrites: Rewrite[] };

/** With `isUnreadable`, the old or the new code does not parse. */
export type Reading = Change | (Doubt & { isUnreadable?: boolean });

export const OTHER_LANGUAGE = "Fixes can be proved only in JavaScript, TypeScript, Python and Go.";

/** Works out from the two texts alone what a fix does. What the model says that it does counts for nothing. */
export async function readChange(path: string, oldText: string, newText: string): Promise<Reading> {
  if (!isDeepStrictEqual(inlineTests(path, oldText), inlineTests(path, newText))) {
    return { doubt: "It changed a test, which this task leaves alone." };
  }
  const language = languageOf(path);
  if (!language) return { doubt: OTHER_LANGUAGE };
  const before = await parseSource(path, language, oldText);
  const after = await parseSource(path, language, newText);
  const hunks = changedStatements(before, after);
  const removed = hunks.flatMap((hunk) => hunk.removed);
  const added = hunks.flatMap((hunk) => hunk.added);
  const unreadable = [...removed, ...added].find(isBesideSyntaxError);
  if (unreadable) return { doubt: `The code around ${show(unreadable)} could not be parsed.`, isUnreadable: true };
  if (removed.length === 0) return { doubt: "It removes no code." };

  const change: Change = { before, after, deletions: [], rewrites: [] };
  for (const piece of hunks.flatMap((hunk) => readHunk(before, after, hunk))) {
    if ("doubt" in piece) return piece;
    if ("statement" in piece) change.deletions.push(piece);
    else change.rewrites.push(piece);
  }
  const stray = added.find((node) => !isInFunction(node) && !isImport(node) && !isNewHelper(change, node));
  if (stray) return { doubt: `It adds ${show(stray)}, which is not a private helper of the rewritten code.` };
  const doubt = whyCommentsDiffer(before, after, removed, added);
  return doubt ? { doubt } : change;
}

function readHunk(before: Source, after: Source, hunk: Hunk): (Deletion | Rewrite | Doubt)[] {
  const { removed, added } = hunk;
  const [firstAdded] = added;
  if (!firstAdded) return removed.map((statement) => readDeletion(before, after, statement));
  if (isInFunction(firstAdded)) {
    return [removed.length > 0 ? readRewrite(before, after, hunk) : { doubt: `It adds ${show(firstAdded)}.` }];
  }
  const newNames = added.flatMap(declaredNames);
  const redeclared = removed.find((node) => declaredNames(node).some((name) => newNames.includes(name)));
  if (redeclared) return [{ doubt: `It changes the signature or the value of ${show(redeclared)}.` }];

  const imports = { removed: removed.filter(isImport), added: added.filter(isImport) };
  const others = removed.filter((node) => !isImport(node)).map((node) => readDeletion(before, after, node));
  const firstImport = imports.removed[0] ?? imports.added[0];
  return firstImport ? [readImports(after, imports, firstImport), ...others] : others;
}

function isInFunction(statement: Node): boolean {
  return ancestors(statement).some(isFunction);
}

function isNewHelper({ before, after, rewrites }: Change, statement: Node): boolean {
  const isNewAndPrivate = (name: string): boolean => !mentions(before.text, name) && !isPublic(after, statement, name);
  const isUsed = rewrites.some(({ newCode }) => newCode.includes(statement));
  return isUsed && !mayHaveEffect(statement) && declaredNames(statement).every(isNewAndPrivate);
}

/** The parser recovers from what it does not know, and may then have taken the code nearby for something else. */
function isBesideSyntaxError(statement: Node): boolean {
  const outermost = ancestors(statement).at(-2) ?? statement;
  const siblings = outermost.parent?.children ?? [];
  const index = siblings.indexOf(outermost);
  const nearby = siblings.slice(Math.max(0, index - 1), index + 2);
  return nearby.flatMap((node) => descendants(node)).some(({ kind }) => kind === "Error");
}
