// Works out what a config in JavaScript or TypeScript says, from its syntax tree. None of it is ever run.

import type { CallExpression, Function as FunctionNode, Node, ObjectExpression } from "@babel/types";
import type { Files } from "../../../index.js";
import { type SlugStep, slugStep } from "../anchors/slug-steps.js";
import { textIfAny } from "../page/pages.js";
import { folderOf, join } from "../paths.js";
import { Computed, SPREAD } from "./config.js";
import { type Binding, bindingsOf, isFunction, type Module, moduleOf, nameOf } from "./script-bindings.js";

const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];
/** Values that are worked out for one config. Names that refer to each other many times over must not hang a run. */
const MOST_STEPS = 200_000;
const MOST_DEPTH = 100;

export async function exportOf(files: Files, path: string): Promise<unknown> {
  const reader = new ScriptReader(files);
  const module = await reader.load(path);
  return module && unwrapped(await reader.named(module, "default", 0, []));
}

/** The value that a script gives to a global, as in `window.$docsify = {…}`. */
export async function globalOf(files: Files, path: string, script: string, name: string): Promise<unknown> {
  return new ScriptReader(files).named(moduleOf(path, script), name, 0, []);
}

/** `defineConfig(config)` and the likes of `withMermaid(config)` give back what they are given. */
function unwrapped(value: unknown): unknown {
  if (!(value instanceof Computed) || value.args.length === 0 || !/^(?:define|with|extend)[A-Z]/.test(value.source)) {
    return value;
  }
  const args = value.args.map(unwrapped);
  return args.some((arg) => arg instanceof Computed)
    ? value
    : Object.assign({}, ...args.filter((arg) => typeof arg === "object"));
}

/** The parts of `a ? b : c` or `a && b` that count only on some condition. None for any other node. */
function conditionalParts(node: Node): Node[] {
  if (node.type === "ConditionalExpression") return [node.consequent, node.alternate];
  return node.type === "LogicalExpression" ? [node.right] : [];
}

function sourceOf(module: Module, node: Node): string {
  return module.text.slice(node.start ?? 0, node.end ?? 0);
}

class ScriptReader {
  private readonly modules = new Map<string, Module | undefined>();
  private steps = 0;

  constructor(private readonly files: Files) {}

  async load(path: string): Promise<Module | undefined> {
    if (!this.modules.has(path)) {
      const text = await textIfAny(this.files, path);
      this.modules.set(path, text === undefined ? undefined : moduleOf(path, text));
    }
    return this.modules.get(path);
  }

  /**
   * With `callArguments`, a function stands for what it returns when it is given those arguments. A config may be such a
   * function.
   */
  async named(module: Module, name: string, depth: number, callArguments?: unknown[]): Promise<unknown> {
    const binding = module.bindings.get(name);
    if (!binding) return name === "undefined" ? undefined : new Computed(name);
    if ("value" in binding) return binding.value;
    if ("from" in binding) return this.imported(module, binding.from, binding.name, depth, callArguments);
    const value = await this.value(module, binding.node, depth + 1, callArguments);
    if (binding.node.type !== "ObjectExpression") return value;
    // What is assigned later, as in `config.base = …`, is not followed.
    const assignment = new RegExp(`(?<![\\w$.])${name.replaceAll("$", "\\$")}\\.(\\w+)\\s*=(?![=>])`, "g");
    const assigned = Array.from(module.text.matchAll(assignment), ([source, key]) => [key, new Computed(source)]);
    return Object.assign(Object(value), Object.fromEntries(assigned));
  }

  /** Something from a package stands as the package's name. */
  private async imported(
    module: Module,
    from: string,
    name: string,
    depth: number,
    callArguments: unknown[] | undefined,
  ): Promise<unknown> {
    const path = join(folderOf(module.path), from);
    const paths = from.startsWith(".") ? [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")] : [];
    for (const each of paths.filter((candidate) => /\.(?:[cm]?[jt]s|json)$/.test(candidate))) {
      const other = await this.load(each);
      if (other) {
        return other.bindings.has(name) ? this.named(other, name, depth + 1, callArguments) : new Computed(other.text);
      }
    }
    return new Computed(from);
  }

  private async value(module: Module, node: Node, depth: number, callArguments?: unknown[]): Promise<unknown> {
    if (++this.steps > MOST_STEPS || depth > MOST_DEPTH) throw new Error("The config is too involved.");
    const inner = (child: Node): Promise<unknown> => this.value(module, child, depth + 1, callArguments);
    const computed = (): Computed => new Computed(sourceOf(module, node));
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
        return this.named(module, node.name, depth, callArguments);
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
        return this.call(module, node, depth + 1, callArguments, computed());
      default:
        if (!isFunction(node)) return computed();
        if (callArguments) return this.returned(module, node, depth + 1, callArguments);
        return new Computed(computed().source, "", [], await this.stepsOf(module, node, depth + 1));
    }
  }

  /** A plugin that is added on some condition counts as added. */
  private async elements(module: Module, node: Node | null, depth: number, spread = false): Promise<unknown[]> {
    if (!node) return [];
    if (node.type === "SpreadElement") return this.elements(module, node.argument, depth, true);
    if (node.type === "LogicalExpression" && node.operator === "&&") {
      return this.elements(module, node.right, depth, spread);
    }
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
        entries.push(...(await this.spread(module, property.argument, depth)));
      } else {
        const key = property.computed ? await this.value(module, property.key, depth) : nameOf(property.key);
        const value = await this.value(module, property.type === "ObjectMethod" ? property : property.value, depth);
        entries.push([typeof key === "string" ? key : SPREAD, value]);
      }
    }
    return Object.fromEntries(entries);
  }

  /** The keys that are set on some condition are there, with no known value. */
  private async spread(module: Module, node: Node, depth: number): Promise<[string, unknown][]> {
    const sides = conditionalParts(node);
    if (sides.length > 0) {
      const entries = await Promise.all(sides.map((side) => this.spread(module, side, depth + 1)));
      return entries.flat().map(([key]) => [key, new Computed(key)]);
    }
    const other = unwrapped(await this.value(module, node, depth));
    return other instanceof Computed ? [[SPREAD, other]] : Object.entries(other ?? {});
  }

  private async call(
    module: Module,
    node: CallExpression,
    depth: number,
    callArguments: unknown[] | undefined,
    { source }: Computed,
  ): Promise<unknown> {
    const { callee } = node;
    const [first] = node.arguments;
    const name = sourceOf(module, callee);
    if (first?.type === "StringLiteral") {
      if (name === "require" || name === "import") {
        return this.imported(module, first.value, "default", depth, callArguments);
      }
      if (name === "require.resolve") return first.value;
    }
    if (callee.type === "MemberExpression" && nameOf(callee.property) === "filter") {
      return this.value(module, callee.object, depth);
    }
    const args = await Promise.all(node.arguments.map((arg) => this.value(module, arg, depth, callArguments)));
    if (callee.type !== "Identifier") return new Computed(source);
    const target = await this.named(module, callee.name, depth, args);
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

  private returned(
    module: Module,
    { params, body }: FunctionNode,
    depth: number,
    args: unknown[],
  ): Promise<unknown> | Computed {
    const given = params.map((parameter, at): [string, Binding] => [nameOf(parameter), { value: args[at] }]);
    const own = body.type === "BlockStatement" ? body.body.flatMap(bindingsOf) : [];
    const result =
      body.type === "BlockStatement" ? body.body.findLast((each) => each.type === "ReturnStatement")?.argument : body;
    if (!result) return new Computed(sourceOf(module, body));
    return this.value({ ...module, bindings: new Map([...module.bindings, ...given, ...own]) }, result, depth);
  }
}
