import {
  ancestors,
  childOf,
  descendants,
  isFunction,
  isTypeScript,
  type Language,
  type Node,
  type Source,
  show,
} from "../syntax.js";
import { isDocstring } from "./rewrites.js";

/**
 * One way to break the code, as text put around a span. It acts only while `isOn`, a condition in the file's language,
 * holds. So the same text with the condition off shows that it builds, and that a failure comes from the break alone.
 */
export type Break = { start: number; end: number; says: string; around(isOn: string): [string, string] };

/** Conditions that a compiler or linter does not take for constants. The two of a language differ in one digit. */
const SWITCHES: Record<Language, { on: string; off: string }> = {
  javascript: { on: '("x".length > 0)', off: '("x".length > 1)' },
  python: { on: '(len("x") > 0)', off: '(len("x") > 1)' },
  // go test runs vet, which refuses the same operand twice in one condition unless it is a call.
  go: { on: '(func() bool { return len("x") > 0 }())', off: '(func() bool { return len("x") > 1 }())' },
};

const SKIPPABLE =
  /^(?:(?:Expression|Expr|Throw|Raise|Break|Continue|Update|Delete|Assert|Yield|IncDec|Defer|Go|Send)Statement|Assignment)$/;
const EMPTY_VALUE = /^(?:false|null|undefined|False|None|nil|0|""|''|\[\]|\{\})$/;

/** A break for each value, effect and way through a condition that the code holds. */
export function breaksOf(source: Source, code: Node[]): Break[] {
  const nodes = new Set(code.flatMap((node) => descendants(node)));
  return [...nodes].flatMap((node) => [
    ...conditionsOf(source, node).flatMap((condition) => forceCondition(source, condition)),
    ...breakStatement(source, node),
  ]);
}

/** The file's text with these breaks written into it, all on or all off. */
export function withBreaks({ text, language }: Source, breaks: Break[], state: "on" | "off"): string {
  const outerFirst = breaks.toSorted((a, b) => a.start - b.start || b.end - a.end);
  const insertions = outerFirst.flatMap(({ start, end, around }, index) => {
    const [opening, closing] = around(SWITCHES[language][state]);
    return [
      { at: start, order: index + 1, inserted: opening },
      { at: end, order: -index, inserted: closing },
    ];
  });
  let result = text;
  for (const { at, inserted } of insertions.sort((a, b) => b.at - a.at || b.order - a.order)) {
    result = result.slice(0, at) + inserted + result.slice(at);
  }
  return result;
}

function conditionsOf({ language }: Source, { kind, children }: Node): Node[] {
  const following = (word: RegExp): Node[] => children.filter((_, index) => word.test(children[index - 1]?.kind ?? ""));
  if (kind === "ConditionalExpression") return language === "python" ? following(/^if$/) : children.slice(0, 1);
  if (kind !== "IfStatement") return [];
  if (language === "python") return following(/^(?:if|elif)$/);
  if (language === "javascript") return children[1]?.children.slice(1, 2) ?? [];
  const block = children.findIndex((child) => child.kind === "Block");
  return children.slice(block - 1, block);
}

/** Each side of `a || b` is forced alone: it may be all that is left of a branch that was merged. */
function forceCondition(source: Source, condition: Node): Break[] {
  const { start, end, kind, children } = condition;
  const [left, operator, right] = children;
  if (kind.startsWith("Binary") && left && right && /^(?:&&|\|\||and|or)$/.test(operator?.text ?? "")) {
    return [left, right].flatMap((side) => forceCondition(source, side));
  }
  if (kind.startsWith("Parenthesized") && operator) return forceCondition(source, operator);
  const [or, andNot] = source.language === "python" ? ["or ", "and not "] : ["|| ", "&& !"];
  return [
    { start, end, says: `${show(condition)} is always true`, around: (isOn) => ["((", `) ${or}${isOn})`] },
    { start, end, says: `${show(condition)} is always false`, around: (isOn) => ["((", `) ${andNot}${isOn})`] },
  ];
}

function breakStatement(source: Source, statement: Node): Break[] {
  const { kind, children, parent } = statement;
  // The statements in the head of a loop or an if have no room for another around them.
  const isInHead = /^(?:ForSpec|ForClause|RangeClause)$/.test(parent?.kind ?? "");
  if (isInHead || children.some(isDocstring)) return [];
  if (source.language === "go") return /Block$/.test(parent?.kind ?? "") ? breakGoStatement(statement) : [];
  if (SKIPPABLE.test(kind)) return [skip(source.language, statement)];
  if (kind === "ReturnStatement") {
    const values = children.slice(1).filter((child) => child.kind !== ";");
    return values.length > 0 ? spoil(source, statement, values) : [skip(source.language, statement)];
  }
  if (kind === "ArrowFunction" && !childOf(statement, "Block")) return spoil(source, statement, children.slice(-1));
  if (kind !== "VariableDeclaration" && kind !== "AssignStatement") return [];
  const equals = children.findLastIndex((child) => child.kind === "Equals" || child.kind === "AssignOp");
  const values = children.slice(equals + 1).filter((child) => child.kind !== ";");
  return equals < 0 ? [] : spoil(source, statement, values);
}

function skip(language: Language, statement: Node): Break {
  const around = (isOn: string): [string, string] => {
    if (language === "python") return [`if not ${isOn}: `, ""];
    return language === "go" ? [`if !${isOn} { `, " }"] : [`{ if (!${isOn}) `, " }"];
  };
  return { start: statement.start, end: statement.end, says: `${show(statement)} is skipped`, around };
}

/** Puts a wrong value in the place of the one that these nodes make. */
function spoil({ language, path }: Source, statement: Node, values: Node[]): Break[] {
  const [first, last] = [values[0], values.at(-1)];
  if (!first || !last) return [];
  const nothing = language === "python" ? "None" : "undefined";
  const wrong = values.length === 1 && EMPTY_VALUE.test(first.text) ? '"broken"' : nothing;
  const typed = isTypeScript(path) ? `(${wrong} as never)` : wrong;
  const around = (isOn: string): [string, string] =>
    language === "python" ? [`(${wrong} if ${isOn} else (`, "))"] : [`(${isOn} ? ${typed} : (`, "))"];
  return [{ start: first.start, end: last.end, says: `${show(statement)} gives ${wrong}`, around }];
}

/** A wrong value needs a type in Go. Only those of results are known, so elsewhere a panic shows that the tests get there. */
function breakGoStatement(statement: Node): Break[] {
  const { kind, children, start, end, text } = statement;
  const before = (says: string, code: string): Break[] => [
    { start, end, says: `${show(statement)} ${says}`, around: (isOn) => [`if ${isOn} { ${code} }; `, ""] },
  ];
  if (text.startsWith("panic(") || kind === "ReturnStatement") {
    const types = resultTypes(statement);
    const values = children.slice(1).filter((child) => child.kind !== ",");
    const isEmptyAlready = kind === "ReturnStatement" && values.every((value) => EMPTY_VALUE.test(value.text));
    if (isEmptyAlready) return before("panics", 'panic("broken")');
    return before("returns zero values", `return ${types.map((type) => `*new(${type})`).join(", ")}`);
  }
  if (kind === "VarDecl") return before("panics", 'panic("broken")');
  return SKIPPABLE.test(kind) ? [skip("go", statement)] : [];
}

function resultTypes(statement: Node): string[] {
  const parts = ancestors(statement).find(isFunction)?.children ?? [];
  const [previous, result] = parts.slice(-3, -1);
  if (!result || previous?.kind !== "Parameters") return [];
  if (result.kind !== "Parameters") return [result.text];
  return result.children
    .filter(({ kind }) => kind === "Parameter")
    .flatMap(({ children }) => {
      const names = children.filter(({ kind }) => kind === "DefName");
      return Array.from({ length: Math.max(1, names.length) }, () => children.at(-1)?.text ?? "");
    });
}
