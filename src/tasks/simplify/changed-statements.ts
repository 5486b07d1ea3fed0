import { diffArrays } from "diff";
import { descendants, isBlock, type Node, type Source, shapeOf, statementsOf } from "../syntax.js";

/** Neighbouring statements of one block, and those that take their place. Either list may be empty. */
export type Hunk = { removed: Node[]; added: Node[] };

/** What a fix does to the code, in the innermost statements that hold each change. */
export function changedStatements(before: Source, after: Source): Hunk[] {
  return compareBlocks(before.root, after.root);
}

function compareBlocks(before: Node, after: Node): Hunk[] {
  const hunks: Hunk[] = [];
  for (const run of differingRuns({ removed: statementsOf(before), added: statementsOf(after) }, shapeOf)) {
    // A statement that is the same outside its blocks, as a function with the same signature, is compared inside them.
    const outline = (node: Node): string => shapeOf(node, isBlock);
    const differing = differingRuns(run, outline, (old, changed) => {
      const newBlocks = blocksOf(changed);
      hunks.push(...blocksOf(old).flatMap((block, index) => compareBlocks(block, newBlocks[index] ?? block)));
    });
    hunks.push(...differing);
  }
  return hunks;
}

function blocksOf(statement: Node): Node[] {
  return descendants(statement, isBlock).filter(isBlock);
}

function differingRuns(all: Hunk, keyOf: (node: Node) => string, onPair?: (old: Node, changed: Node) => void): Hunk[] {
  const [removed, added] = [[...all.removed], [...all.added]];
  const keysOf = (nodes: Node[]): string[] => nodes.map((node) => keyOf(node));
  const runs: Hunk[] = [];
  let run: Hunk = { removed: [], added: [] };
  for (const change of diffArrays(keysOf(removed), keysOf(added))) {
    const old = change.added ? [] : removed.splice(0, change.count);
    const changed = change.removed ? [] : added.splice(0, change.count);
    if (change.added || change.removed) {
      run.removed.push(...old);
      run.added.push(...changed);
      continue;
    }
    for (const [index, node] of old.entries()) onPair?.(node, changed[index] ?? node);
    runs.push(run);
    run = { removed: [], added: [] };
  }
  return [...runs, run].filter((each) => each.removed.length + each.added.length > 0);
}
