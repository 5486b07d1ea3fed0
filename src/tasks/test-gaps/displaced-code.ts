import { surplus } from "../code-only.js";
import { ancestors, descendants, isBlock, languageOf, type Node, parseSource, show, statementsOf } from "../syntax.js";
import type { TestFile } from "./read-added-tests.js";

/**
 * Added lines can put existing ones into a comment, a string, a condition or a function that nobody calls. A test command
 * that names no tests would not show that, but the syntax does.
 */
export async function findDisplacedCode(files: readonly TestFile[]): Promise<string | undefined> {
  for (const { path, before, after } of files) {
    const [oldCode, newCode] = [await statementsIn(path, before), await statementsIn(path, after)];
    const [displaced] = oldCode && newCode ? surplus(oldCode, newCode, placeOf) : [];
    if (displaced) return `In ${path}, ${show(displaced)} no longer stands where it did, and may not run.`;
  }
  return undefined;
}

/** Undefined where the parser does not know the language, or some of the syntax. */
async function statementsIn(path: string, text: string): Promise<Node[] | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const nodes = descendants((await parseSource(path, language, text)).root);
  return nodes.some(({ kind }) => kind === "Error") ? undefined : nodes.filter(isBlock).flatMap(statementsOf);
}

/** The first line of the statement and of all that holds it. Later lines may be new, as the rows of a table are. */
function placeOf(statement: Node): string {
  const holders = ancestors(statement).slice(0, -1);
  return [statement, ...holders].map(({ text }) => /.*/.exec(text)?.[0].trim()).join("\n");
}
