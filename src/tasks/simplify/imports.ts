import { posix } from "node:path";
import { childOf, descendants, type Node, type Source } from "../syntax.js";

/** One name that an import gives the file. `original` is what the module calls it. */
export type Import = { module: string; name: string; original: string; isType: boolean };

/** Modules of Python's standard library that do nothing as they load. */
const QUIET_PYTHON = new Set(
  `abc argparse ast asyncio base64 bisect calendar collections contextlib copy csv dataclasses datetime decimal enum errno
  fractions functools gettext glob hashlib heapq hmac inspect io itertools json logging math numbers operator os pathlib
  pickle random re shutil statistics string struct subprocess sys tempfile textwrap threading time traceback types typing
  uuid warnings zlib`.split(/\s+/),
);
/** Packages of Go's standard library that register nothing as they load. */
const QUIET_GO =
  /^(?:bufio|bytes|cmp|context|encoding\/\w+|errors|fmt|io|log|maps|math|os|path|reflect|regexp|slices|sort|strconv|strings|sync|time|unicode)(?:\/(?:big|bits|rand|filepath|atomic|utf8|fs))?$/;

export const isImport = ({ kind }: Node): boolean => /^Import(?:Declaration|Statement|Decl|Spec)$/.test(kind);

/** An import that gives no name of its own, and so is there for its effect, has the name "". */
export function importsOf(statement: Node): Import[] {
  if (statement.kind === "ImportStatement") return pythonImports(statement);
  if (statement.kind === "ImportDeclaration") return javaScriptImports(statement);
  const specs = descendants(statement).filter(({ kind }) => kind === "ImportSpec");
  return specs.map((spec) => {
    const module = childOf(spec, "String")?.text.slice(1, -1) ?? "";
    const name = spec.children.length > 1 ? (spec.children[0]?.text ?? "") : posix.basename(module);
    return { module, name: /^[_.]$/.test(name) ? "" : name, original: "", isType: false };
  });
}

function javaScriptImports(statement: Node): Import[] {
  const module = childOf(statement, "String")?.text.slice(1, -1) ?? "";
  const isType = childOf(statement, "type") !== undefined;
  const names = descendants(statement).filter(({ kind }) => kind === "VariableDefinition");
  if (names.length === 0) return [{ module, name: "", original: "", isType }];
  return names.map((node) => {
    const siblings = node.parent?.children ?? [];
    const index = siblings.indexOf(node);
    const unrenamed = node.parent === statement ? "default" : node.text;
    const original = siblings[index - 1]?.kind === "as" ? (siblings[index - 2]?.text ?? "") : unrenamed;
    return { module, name: node.text, original, isType };
  });
}

function pythonImports({ text }: Node): Import[] {
  const plain = text.replace(/#.*|[()\\]/g, " ").trim();
  const [, from, list = ""] = /^(?:from\s*(\S+)\s+)?import\s+([\s\S]*)$/.exec(plain) ?? [];
  const items = list.split(",").filter((item) => item.trim() !== "");
  return items.map((item) => {
    const [original = "", alias] = item.trim().split(/\s+as\s+/);
    // `import a as a` is how a module says that it passes a name on.
    const name = alias === original || original === "*" ? "" : (alias ?? original.split(".")[0] ?? "");
    return { module: from ?? original, name, original, isType: false };
  });
}

/** Whether the file may need this import though it never uses the name. */
export function mayBeNeeded({ module, name, isType }: Import, after: Source): boolean {
  if (name === "") return true;
  if (after.language === "go") return !QUIET_GO.test(module);
  // The name may be that of a submodule, which nothing else would load.
  if (after.language === "python") return !QUIET_PYTHON.has(module.split(".")[0] ?? "");
  // A compiler may turn JSX into calls of a name that the text does not hold.
  if (descendants(after.root).some(({ kind }) => kind === "JSXElement") && /^(?:React|h|jsx|Fragment)$/.test(name)) {
    return true;
  }
  const remaining = after.root.children.filter(isImport).flatMap(importsOf);
  return !isType && !module.startsWith("node:") && !remaining.some((each) => each.module === module && !each.isType);
}
