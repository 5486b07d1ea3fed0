import { childOf, descendants, isFunction, type Node, type Source, statementsOf } from "../syntax.js";

const DECLARATIONS =
  /^(?:(?:Function|Class|Variable|TypeAlias|Interface|Enum)Declaration|(?:Function|Var|Const|Type)Decl|(?:Var|Const|Type)Spec)$/;
/** Evaluating one of these may do more than give a value. */
const EFFECTS =
  /^(?:Call|New|Await|Yield|Assignment|Postfix|TaggedTemplate|Named)Expr|Comprehension|^(?:DynamicImport|Decorator|Spread|StaticBlock|JSXElement|ObjectPattern|ArrayPattern|delete|using)$/;
/** Calls that only make a value. */
const HARMLESS_CALL = /^(?:re\.compile|regexp\.MustCompile|errors\.New|frozenset|Symbol|new (?:Set|Map|RegExp))\(/;

/** The names that a statement declares. Empty for any other statement, and where they cannot be told. */
export function declaredNames(statement: Node): string[] {
  const { kind, children } = statement;
  if (kind === "ExportDeclaration") return childOf(statement, "default") ? [] : children.flatMap(declaredNames);
  if (kind === "FunctionDefinition" || kind === "ClassDefinition") {
    return [childOf(statement, "VariableName")?.text ?? ""];
  }
  if (kind === "AssignStatement") {
    const targets = children.slice(
      0,
      Math.max(
        0,
        children.findLastIndex(({ kind }) => kind === "AssignOp"),
      ),
    );
    const [target, ...rest] = targets.filter(({ kind }) => kind !== "TypeDef");
    return target?.kind === "VariableName" && rest.length === 0 ? [target.text] : [];
  }
  if (!DECLARATIONS.test(kind)) return [];
  return children.flatMap((child) => {
    if (/^(?:VariableDefinition|TypeDefinition|DefName)$/.test(child.kind)) return child.text;
    if (child.kind === "SpecList") return child.children.flatMap(declaredNames);
    return child.kind.endsWith("Spec") ? declaredNames(child) : [];
  });
}

/** The statements at the top of the file that declare this name. */
export function declarationsOf(source: Source, name: string): Node[] {
  return statementsOf(source.root).filter((statement) => declaredNames(statement).includes(name));
}

/** Whether running a declaration may do more than give its names a value. */
export function mayHaveEffect(statement: Node): boolean {
  // Python works out a parameter's default as it defines the function.
  const isBody = (node: Node): boolean =>
    node.parent !== undefined && isFunction(node.parent) && node === node.parent.children.at(-1);
  const isRunLater = (node: Node): boolean => isBody(node) || node.kind === "TypeDef";
  return descendants(statement, isRunLater).some((node) => {
    if (isRunLater(node)) return false;
    // A base class may register its subclasses.
    if (node.kind === "ClassDefinition") return childOf(node, "ArgList") !== undefined;
    if (/^Unary/.test(node.kind)) return /^(?:\+\+|--|<-)/.test(node.text);
    // Looking something up may be a check that it is there.
    if (/^(?:MemberExpression|IndexExpr|TypeAssertion)$/.test(node.kind)) {
      return !HARMLESS_CALL.test(node.parent?.text ?? "");
    }
    return EFFECTS.test(node.kind) && !HARMLESS_CALL.test(node.text);
  });
}

/** Whether code outside the repository can use a name that is declared at the top of the file. */
export function isPublic({ language, root, path }: Source, statement: Node, name: string): boolean {
  if (language === "python") return !name.startsWith("_");
  if (language === "go") return /^\p{Lu}/u.test(name);
  if (statement.kind === "ExportDeclaration") return true;
  // What a plain script declares is global.
  const isModule =
    /\.[cm][jt]s$/.test(path) ||
    root.children.some(({ kind }) => kind === "ImportDeclaration" || kind === "ExportDeclaration") ||
    /\brequire\(|\bmodule\.exports\b|^exports\./m.test(root.text);
  return !isModule;
}
