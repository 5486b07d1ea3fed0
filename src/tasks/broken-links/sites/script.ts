// Works out what a config in JavaScript or TypeScript says, from its syntax tree. None of it is ever run.

import { parse } from "@babel/parser";
import type { CallExpression, Function as FunctionNode, Node, ObjectExpression, Statement } from "@babel/types";
import type { Files } from "../../../index.js";
import { type SlugStep, slugStep } from "../anchors/slug-steps.js";
import { textIfAny } from "../page/pages.js";
import { climbsOut, folderOf, join } from "../paths.js";
import { Computed } from "./config.js";

/** What a name stands for: a piece of this file, or something that it imports. */
type Binding = { node: Node } | { from: string; name: string };
type Module = { path: string; text: string; bindings: Map<string, Binding> };

/** An object that has this key took in others that could not be worked out. */
const SPREAD = "...";

const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];
/** Values that are worked out for one config. Names that refer to each other many times over must not hang a run. */
const MOST_STEPS = 200_000;
const DEEPEST = 100;

export async function exportOf(files: Files, path: string): Promise<unknown> {
  const reader = new ScriptReader(files);
  const module = await reader.load(path);
  return module && unwrapped(await reader.named(module, "default", 0, true));
}

/** The value that a script gives to a global, as in `window.$docsify = {…}`. */
export async function globalOf(files: Files, path: string, script: string, name: string): Promise<unknown> {
  return new ScriptReader(files).named(moduleOf(path, script), name, 0, true);
}

/** `defineConfig(config)` and the likes of `withMermaid(config)` give back what they are given. */
function unwrapped(value: unknown): unknown {
  if (!(value instanceof Computed) || value.args.length === 0) return value;
  const args = value.args.map(unwrapped);
  return args.some((arg) => arg instanceof Computed)
    ? value
    : Object.assign({}, ...args.filter((arg) => typeof arg === "object"));
}

function moduleOf(path: string, text: string): Module {
  const isJson = path.endsWith(".json");
  const source = isJson ? `export default ${text}` : text;
  const plugins = /\.[cm]?ts$/.test(path) ? (["typescript"] as const) : (["typescript", "jsx"] as const);
  const { program } = parse(source, { sourceType: "unambiguous", errorRecovery: true, plugins: [...plugins] });
  return { path, text: source, bindings: new Map(program.body.flatMap(bindingsOf)) };
}

function bindingsOf(statement: Statement): [string, Binding][] {
  switch (statement.type) {
    case "VariableDeclaration":
      // A variable that may be assigned again has no one value.
      return statement.declarations.flatMap(({ id, init }): [string, Binding][] => {
        if (!init) return [];
        if (id.type === "Identifier")
          return [[id.name, { node: statement.kind === "let" && init.type !== "ObjectExpression" ? statement : init }]];
        return [];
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

function nameOf(node: Node): string {
  if (node.type === "Identifier") return node.name;
  return node.type === "StringLiteral" || node.type === "NumericLiteral" ? String(node.value) : "";
}

function isFunction(node: Node): node is FunctionNode {
  return /^(?:Function(?:Declaration|Expression)|ArrowFunctionExpression)$/.test(node.type);
}

class ScriptReader {
  private readonly modules = new Map<string, Module | undefined>();
  private steps = 0;

  constructor(private readonly files: Files) {}

  async load(path: string): Promise<Module | undefined> {
    if (!this.modules.has(path)) {
      const text = climbsOut(path) ? undefined : await textIfAny(this.files, path);
      this.modules.set(path, text === undefined ? undefined : moduleOf(path, text));
    }
    return this.modules.get(path);
  }

  /** With `calling`, a function stands for what it returns. A config may be such a function. */
  async named(module: Module, name: string, depth: number, calling = false): Promise<unknown> {
    const binding = module.bindings.get(name);
    if (!binding) return name === "undefined" ? undefined : new Computed(name);
    if ("node" in binding) return this.value(module, binding.node, depth + 1, calling);
    return this.imported(module, binding.from, binding.name, depth, calling);
  }

  /** Something from a package stands as the package's name. */
  private async imported(
    module: Module,
    from: string,
    name: string,
    depth: number,
    calling: boolean,
  ): Promise<unknown> {
    const path = join(folderOf(module.path), from);
    const paths = from.startsWith(".") ? [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")] : [];
    for (const each of paths.filter((candidate) => /\.(?:[cm]?[jt]s|json)$/.test(candidate))) {
      const other = await this.load(each);
      if (other)
        return other.bindings.has(name) ? this.named(other, name, depth + 1, calling) : new Computed(other.text);
    }
    return new Computed(from);
  }

  private async value(module: Module, node: Node, depth: number, calling = false): Promise<unknown> {
    if (++this.steps > MOST_STEPS || depth > DEEPEST) throw new Error("The config is too involved.");
    const inner = (child: Node): Promise<unknown> => this.value(module, child, depth + 1, calling);
    const computed = (): Computed => new Computed(module.text.slice(node.start ?? 0, node.end ?? 0));
    switch (node.type) {
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
        return node.value;
      case "NullLiteral":
        return null;
      case "RegExpLiteral":
        return new RegExp(node.pattern, node.flags);
      case "Identifier":
        return this.named(module, node.name, depth, calling);
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
        return inner(node.expression);
      case "AwaitExpression":
        return inner(node.argument);
      case "TemplateLiteral": {
        const parts = await Promise.all(node.expressions.map(inner));
        if (!parts.every((part) => typeof part === "string")) return computed();
        return node.quasis.map(({ value }, at) => `${value.cooked}${parts[at] ?? ""}`).join("");
      }
      case "MemberExpression": {
        const object = node.computed && !nameOf(node.property) ? undefined : await inner(node.object);
        if (object instanceof Computed && nameOf(node.property) === "default") return object;
        const isPlain = typeof object === "object" && object !== null && !(object instanceof Computed);
        return isPlain && Object.hasOwn(object, nameOf(node.property))
          ? Reflect.get(object, nameOf(node.property))
          : computed();
      }
      case "ArrayExpression":
        return (await Promise.all(node.elements.map((element) => this.elements(module, element, depth + 1)))).flat();
      case "ConditionalExpression":
        return [node.consequent, node.alternate].some(({ type }) => type === "ArrayExpression")
          ? this.elements(module, node, depth + 1, true)
          : computed();
      case "ObjectExpression":
        return this.object(module, node, depth + 1);
      case "CallExpression":
        return this.call(module, node, depth + 1, calling, computed());
      default:
        if (!isFunction(node)) return computed();
        if (calling) return this.returned(module, node, depth + 1);
        return new Computed(computed().source, "", [], await this.stepsOf(module, node, depth + 1));
    }
  }

  /** A plugin that is added on some condition counts as added. */
  private async elements(module: Module, node: Node | null, depth: number, spread = false): Promise<unknown[]> {
    if (!node) return [];
    if (node.type === "SpreadElement") return this.elements(module, node.argument, depth, true);
    if (node.type === "LogicalExpression" && node.operator === "&&")
      return this.elements(module, node.right, depth, spread);
    if (node.type === "ConditionalExpression") {
      const sides = [node.consequent, node.alternate].map((side) => this.elements(module, side, depth, spread));
      return (await Promise.all(sides)).flat();
    }
    const value = await this.value(module, node, depth);
    return spread && Array.isArray(value) ? value : [value];
  }

  private async object(module: Module, node: ObjectExpression, depth: number): Promise<object> {
    const entries: [string, unknown][] = [];
    for (const property of node.properties) {
      if (property.type === "SpreadElement") {
        const other = unwrapped(await this.value(module, property.argument, depth));
        entries.push(
          ...(other instanceof Computed ? [[SPREAD, other] as [string, unknown]] : Object.entries(other ?? {})),
        );
      } else {
        const key = property.computed ? await this.value(module, property.key, depth) : nameOf(property.key);
        const value = await this.value(module, property.type === "ObjectMethod" ? property : property.value, depth);
        entries.push([typeof key === "string" ? key : SPREAD, value]);
      }
    }
    return Object.fromEntries(entries);
  }

  private async call(
    module: Module,
    node: CallExpression,
    depth: number,
    calling: boolean,
    { source }: Computed,
  ): Promise<unknown> {
    const {
      callee,
      arguments: [first],
    } = node;
    const name = module.text.slice(callee.start ?? 0, callee.end ?? 0);
    if (first?.type === "StringLiteral") {
      if (name === "require" || name === "import") return this.imported(module, first.value, "default", depth, calling);
      if (name === "require.resolve") return first.value;
    }
    if (callee.type === "MemberExpression" && nameOf(callee.property) === "filter")
      return this.value(module, callee.object, depth);
    const args = await Promise.all(node.arguments.map((arg) => this.value(module, arg, depth, calling)));
    if (callee.type !== "Identifier") return new Computed(source);
    const target = await this.named(module, callee.name, depth, args.length === 0);
    return target instanceof Computed ? new Computed(source, target.source, args) : target;
  }

  /** The steps of a function such as `(text) => text.trim().replace(/ /g, "-")`. */
  private async stepsOf(
    module: Module,
    { params: [parameter], body }: FunctionNode,
    depth: number,
  ): Promise<SlugStep[] | undefined> {
    const [only, another] = body.type === "BlockStatement" ? body.body : [];
    let node: Node | null | undefined = only?.type === "ReturnStatement" && !another ? only.argument : body;
    const steps: SlugStep[] = [];
    while (node?.type === "CallExpression" && node.callee.type === "MemberExpression") {
      const args = await Promise.all(node.arguments.map((arg) => this.value(module, arg, depth)));
      const step = slugStep(nameOf(node.callee.property), args);
      if (!step) return undefined;
      steps.unshift(step);
      node = node.callee.object;
    }
    return node?.type === "Identifier" && parameter && node.name === nameOf(parameter) ? steps : undefined;
  }

  private returned(module: Module, { body }: FunctionNode, depth: number): Promise<unknown> | Computed {
    if (body.type !== "BlockStatement") return this.value(module, body, depth);
    const result = body.body.findLast((statement) => statement.type === "ReturnStatement")?.argument;
    if (!result) return new Computed(module.text.slice(body.start ?? 0, body.end ?? 0));
    return this.value(
      { ...module, bindings: new Map([...module.bindings, ...body.body.flatMap(bindingsOf)]) },
      result,
      depth,
    );
  }
}
