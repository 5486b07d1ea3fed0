import { parse } from "@babel/parser";
import type { Function as FunctionNode, Node, Statement } from "@babel/types";

/** What a name stands for: a piece of this file, something that it imports, or a function's argument. */
export type Binding = { node: Node } | { from: string; name: string } | { value: unknown };
export type Module = { path: string; text: string; bindings: Map<string, Binding> };

export function moduleOf(path: string, text: string): Module {
  const isJson = path.endsWith(".json");
  const source = isJson ? `export default ${text}` : text;
  const plugins = /\.[cm]?ts$/.test(path) ? (["typescript"] as const) : (["typescript", "jsx"] as const);
  const { program } = parse(source, { sourceType: "unambiguous", errorRecovery: true, plugins: [...plugins] });
  return { path, text: source, bindings: new Map(program.body.flatMap(bindingsOf)) };
}

export function bindingsOf(statement: Statement): [string, Binding][] {
  switch (statement.type) {
    case "VariableDeclaration":
      return statement.declarations.flatMap(({ id, init }): [string, Binding][] => {
        if (!init || id.type !== "Identifier") return [];
        // A variable that may be assigned again has no one value. Bound to its statement, it comes out as computed.
        const mayChange = statement.kind === "let" && init.type !== "ObjectExpression";
        return [[id.name, { node: mayChange ? statement : init }]];
      });
    case "FunctionDeclaration":
      return statement.id ? [[statement.id.name, { node: statement }]] : [];
    case "ImportDeclaration":
      return statement.specifiers.map((specifier) => [
        specifier.local.name,
        {
          from: statement.source.value,
          name: specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : "default",
        },
      ]);
    case "ExportNamedDeclaration":
      return statement.declaration ? bindingsOf(statement.declaration) : [];
    case "ExportDefaultDeclaration":
      return [["default", { node: statement.declaration }]];
    case "ExpressionStatement": {
      const { expression } = statement;
      if (expression.type !== "AssignmentExpression") return [];
      const { left, right } = expression;
      if (left.type === "Identifier") return [[left.name, { node: right }]];
      if (left.type !== "MemberExpression" || !/^(?:module|window)$/.test(nameOf(left.object))) return [];
      return [[nameOf(left.property) === "exports" ? "default" : nameOf(left.property), { node: right }]];
    }
    default:
      return [];
  }
}

export function nameOf(node: Node): string {
  if (node.type === "Identifier") return node.name;
  return node.type === "StringLiteral" || node.type === "NumericLiteral" ? String(node.value) : "";
}

export function isFunction(node: Node): node is FunctionNode {
  return /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression)$/.test(node.type);
}
