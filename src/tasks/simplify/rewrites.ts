import { ancestors, descendants, isBlock, isFunction, type Node, type Source, shapeOf, show } from "../syntax.js";
import type { Hunk } from "./changed-statements.js";
import { declarationsOf, declaredNames } from "./declarations.js";
import type { Doubt } from "./deletions.js";

/** Statements inside a function that take the place of others. Each side has with it what only that side uses. */
export type Rewrite = { oldCode: Node[]; newCode: Node[] };

const VALUES = /^(?:Number|String|TemplateString|FormatString|Rune|RegExp|Boolean|BooleanLiteral|null|None|Nil)$/;
const OPERATIONS =
  /^(?:(?:Compare|Arith|Bit|Update)Op|PropertyName|PropertyDefinition|FieldName|await|yield|defer|go|in|is|typeof|instanceof|\?\.)$/;
/** What happens on a failure or a second round, and whether a value is copied. No break tries those. */
const FLOW_AND_COPIES = /^(?:try|catch|except|finally|with|while|break|continue|Spread|DerefOp)$/;
const PARAMETERS = /^(?:ParamList|Parameters)$/;

/**
 * Tests that run two blocks rarely tell `<` from `<=`, or one limit from another. Code that is a true copy holds the same
 * values, operators and calls as its original, so anything that only one side holds is a difference.
 */
export function readRewrite(before: Source, after: Source, { removed, added }: Hunk): Rewrite | Doubt {
  const oldCode = withDeclarations(before, removed, namesIn(added));
  const newCode = withDeclarations(after, added, namesIn(removed));
  const [oldTerms, newTerms] = [termsOf(before, oldCode), termsOf(after, newCode)];
  const lost = [...oldTerms].find(([key]) => !newTerms.has(key));
  if (lost) return { doubt: `The old code has ${show(lost[1])} and the new code does not, so they may differ.` };
  const gained = [...newTerms].find(([key]) => !oldTerms.has(key));
  if (gained) return { doubt: `The new code has ${show(gained[1])} and the old code does not, so they may differ.` };
  const ownNames = oldCode.flatMap((node) => descendants(node)).flatMap(declaredNames);
  const newNames = namesIn(newCode);
  const unread = [...namesIn(removed)].find((name) => !ownNames.includes(name) && !newNames.has(name));
  if (unread) return { doubt: `The old code uses \`${unread}\` and the new code does not, so they may differ.` };
  return { oldCode, newCode };
}

function namesIn(nodes: Node[]): Set<string> {
  const all = nodes.flatMap((node) => descendants(node));
  return new Set(all.filter(({ kind }) => kind === "VariableName").map(({ text }) => text));
}

/** The statements, and what the file declares that they use, however indirectly, unless the other side names it too. */
function withDeclarations(source: Source, statements: Node[], shared: Set<string>): Node[] {
  const code = new Set(statements);
  for (const node of code) {
    const names = [...namesIn([node])].filter((name) => !shared.has(name));
    for (const declaration of names.flatMap((name) => declarationsOf(source, name))) code.add(declaration);
  }
  return [...code];
}

function termsOf(source: Source, code: Node[]): Map<string, Node> {
  const isTerm = (node: Node): boolean => {
    const isInFunction = ancestors(node.parent ?? node).some(isFunction);
    // A helper's parameters are new, but a function that is made inside another may be handed to a caller.
    if (PARAMETERS.test(node.kind)) return isInFunction;
    if (isDocstring(node) || isInSignature(node)) return false;
    if (VALUES.test(node.kind) || OPERATIONS.test(node.kind)) return true;
    const isSlice = node.kind === "[" && /\[:\]$/.test(node.parent?.text ?? "");
    if (isSlice || FLOW_AND_COPIES.test(node.kind)) return true;
    if (/^(?:true|false|\?\?)$/.test(node.text) && node.children.length === 0) return true;
    // Merging branches joins their conditions, and the breaks try each of those.
    if (/^(?:LogicOp|and|or|not)$/.test(node.kind)) return !isInCondition(node);
    const isCalled = /^(?:Call|New)Expr/.test(node.parent?.kind ?? "") && node.kind === "VariableName";
    return isCalled && declarationsOf(source, node.text).length === 0;
  };
  const terms = code.flatMap((node) => descendants(node)).filter(isTerm);
  return new Map(terms.map((node) => [shapeOf(node), node]));
}

export function isDocstring({ kind, parent }: Node): boolean {
  return kind === "String" && parent?.kind === "ExpressionStatement" && parent.children.length === 1;
}

function isInCondition(node: Node): boolean {
  return ancestors(node).find(({ kind }) => !/^(?:Binary|Unary|Parenthesized)/.test(kind))?.kind === "IfStatement";
}

/** In a type, which does not run. */
function isInSignature(node: Node): boolean {
  const holder = ancestors(node).find((each) => isBlock(each) || /^Type(?:Annotation|Def)$/.test(each.kind));
  return holder !== undefined && !isBlock(holder);
}
