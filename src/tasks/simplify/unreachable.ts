import { childOf, descendants, type Node, type Source, show, statementsOf } from "../syntax.js";
import { declarationsOf } from "./declarations.js";

const LEAVES_BLOCK = /^(?:Return|Throw|Raise|Break|Continue)Statement$/;
/** Control can arrive at one of these from elsewhere. */
const ENTRIES = /^(?:CaseLabel|DefaultLabel|Case|LabeledStatement)$/;
/** These change their function by standing in it, even if they never run. */
const ACTS_UNRUN = /^(?:FunctionDeclaration|var|yield|ScopeStatement|LabeledStatement)$/;

/** Why a statement can never run, as the end of a sentence. Undefined unless that is plain to see. */
export function whyUnreachable(source: Source, statement: Node): string | undefined {
  const { parent } = statement;
  if (!parent || ENTRIES.test(statement.kind)) return undefined;
  if (descendants(statement).some(({ kind }) => ACTS_UNRUN.test(kind))) return undefined;
  const siblings = statementsOf(parent);
  const earlier = siblings.slice(0, siblings.indexOf(statement));
  const sinceEntry = earlier.slice(earlier.findLastIndex(({ kind }) => ENTRIES.test(kind)) + 1);
  const exit = sinceEntry.find((node) => LEAVES_BLOCK.test(node.kind) || isPanic(source, node));
  if (exit) return `stood after ${show(exit)} in the same block`;
  const constant = falseConstantOf(source, statement);
  return constant && `stood behind the constant \`${constant}\`, which is false`;
}

function isPanic({ language }: Source, { text }: Node): boolean {
  return language === "go" && text.startsWith("panic(");
}

/** The name in `if (NAME) { … }` with no else, where the file's only `NAME` is a constant that is false. */
function falseConstantOf(source: Source, statement: Node): string | undefined {
  if (statement.kind !== "IfStatement" || childOf(statement, "else")) return undefined;
  const name = /^if\s*\(?(\w+)\)?\s*\{/.exec(statement.text)?.[1];
  if (name === undefined) return undefined;
  const definitions = descendants(source.root).filter(
    ({ kind, text }) => text === name && /^(?:VariableDefinition|DefName|PatternProperty)$/.test(kind),
  );
  const isFalse = declarationsOf(source, name).some(({ text }) => /^const \w+ = false;?$/.test(text.trim()));
  return isFalse && definitions.length === 1 ? name : undefined;
}
