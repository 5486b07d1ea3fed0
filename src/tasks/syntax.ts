import type { SyntaxNode, Tree } from "@lezer/common";

export type Language = "javascript" | "python" | "go";

/** A node of a syntax tree. Comments are not among its children. */
export type Node = { kind: string; start: number; end: number; text: string; children: Node[]; parent?: Node };

export type Source = { path: string; language: Language; text: string; root: Node; comments: Node[] };

const BLOCKS = /^(?:Script|SourceFile|Block|Body|ClassBody|SwitchBody|SwitchBlock|SelectBlock|SpecList)$/;
const FUNCTIONS =
  /^(?:Function(?:Declaration|Expression|Definition|Decl|Literal)|ArrowFunction|LambdaExpression|MethodDecl(?:aration)?)$/;
/** White space counts inside these. */
const VERBATIM = /String$|^JSXElement$|^RegExp$/;

export function languageOf(path: string): Language | undefined {
  if (/\.[cm]?[jt]sx?$/.test(path)) return "javascript";
  if (path.endsWith(".py")) return "python";
  return path.endsWith(".go") ? "go" : undefined;
}

export const isTypeScript = (path: string): boolean => /\.[cm]?tsx?$/.test(path);
export const isBlock = (node: Node): boolean => BLOCKS.test(node.kind);

export function isFunction(node: Node): boolean {
  const isObjectMethod = node.kind === "Property" && childOf(node, "ParamList") !== undefined;
  return isObjectMethod || FUNCTIONS.test(node.kind);
}

export async function parseSource(path: string, language: Language, text: string): Promise<Source> {
  const comments: Node[] = [];
  const convert = (given: SyntaxNode, parent?: Node): Node => {
    const { from: start, to: end } = given;
    const kind = given.type.isError ? "Error" : given.name;
    const node: Node = { kind, start, end, text: text.slice(start, end), children: [], parent };
    for (let child = given.firstChild; child; child = child.nextSibling) {
      (child.name.endsWith("Comment") ? comments : node.children).push(convert(child, node));
    }
    return node;
  };
  const tree = await parse(path, language, text.replace(/^\uFEFF/, language === "python" ? "\n" : " "));
  return { path, language, text, root: convert(tree.topNode), comments };
}

async function parse(path: string, language: Language, text: string): Promise<Tree> {
  if (language === "python") return (await import("@lezer/python")).parser.parse(text);
  if (language === "go") {
    // The grammar misses the end of a line after true or false. It takes them in capitals for names, which end one.
    const masked = text.replace(/\b(?:true|false)\b/g, (word) => word.toUpperCase());
    return (await import("@lezer/go")).parser.parse(masked);
  }
  const typeScript = path.endsWith("x") ? "ts jsx" : "ts";
  const dialect = isTypeScript(path) ? typeScript : "jsx";
  return (await import("@lezer/javascript")).parser.configure({ dialect }).parse(text);
}

/** The node and all that is in it, except what is inside a node at which `stopsAt` holds. */
export function descendants(node: Node, stopsAt: (node: Node) => boolean = () => false): Node[] {
  return stopsAt(node) ? [node] : [node, ...node.children.flatMap((child) => descendants(child, stopsAt))];
}

/** From the nearest outwards. */
export function ancestors({ parent }: Node): Node[] {
  return parent ? [parent, ...ancestors(parent)] : [];
}

export function childOf(node: Node, kind: string): Node | undefined {
  return node.children.find((child) => child.kind === kind);
}

export function statementsOf(block: Node): Node[] {
  return block.children.filter(({ kind }) => !/^[{}():;]$/.test(kind));
}

/** Equal for two nodes that differ only in layout and comments, or inside the nodes at which `leavesOut` holds. */
export function shapeOf(node: Node, leavesOut: (node: Node) => boolean = () => false): string {
  if (leavesOut(node)) return "…";
  if (node.children.length === 0 || VERBATIM.test(node.kind)) return JSON.stringify(node.text);
  // Some punctuation has no node, and stands only in the gaps between the children.
  const gap = (from: number, to: number): string =>
    node.text.slice(from - node.start, to - node.start).replace(/\/\*[\s\S]*?\*\/|(?:\/\/|#).*|\s/g, "");
  const parts = node.children.map(
    (child, index) => gap(node.children[index - 1]?.end ?? node.start, child.start) + shapeOf(child, leavesOut),
  );
  return `${node.kind}(${parts.join(" ")}${gap(node.children.at(-1)?.end ?? node.end, node.end)})`;
}

/** The start of a node, for a sentence. */
export function show({ text }: Pick<Node, "text">): string {
  const [line = ""] = text.trim().split(/\r?\n/);
  return `\`${line.length > 60 ? `${line.slice(0, 60)}…` : line}\``;
}
