import MarkdownIt, { type Token } from "markdown-it";

const markdown = new MarkdownIt({ html: true });

const ADDRESS_OR_PLACEHOLDER = /\bhttps?:\/\/[^\s<>[\]()]*[\w/]|\{\{[^{}\n]*\}\}|\{%[^{}\n]*%\}/g;
const HTML_CODE = /<(pre|code|script|style)\b[\s\S]*?(?:<\/\1>|$)/gi;
const INLINE_HTML_CODE = /<(code|kbd|samp)>[^<]*<\/\1>/gi;
/** The attributes that are not for people to read, as `alt` and `title` are. */
const HTML_ADDRESS = /\b(?:href|src|id|name|class)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)/gi;
const MDX_MODULE = /^(?:import .* from .*|export (?:const|default|function) .*)$/gm;
const FRONT_MATTER = /^---\n[\s\S]*?\n---\n/;
/** Of front matter, only these values are prose. */
const PROSE_FIELD = /^(title|description|summary):.*(?:\n[ \t]+.*)*/gm;

const RST_INLINE = /``[^`]+``|:[\w:]+:`[^`]+`|<[^<>\s]+>`_|^\.\. _.*/gm;
const RST_BLOCK =
  /^([ \t]*)(?:\.\. (?:code|code-block|sourcecode|math|toctree)::.*|(?![ \t]|\.\. ).*::)\n(?:\1[ \t].*\n|[ \t]*\n)+/gm;
const RST_SESSION = /^[ \t]*>>> .*(?:\n.+)*/gm;
const ASCIIDOC =
  /^(-{4,}|\.{4,}|\+{4,}|```).*\n[\s\S]*?^\1$|`[^`\n]+`|\b(?:link|xref|image|include)::?[^\s[]+|<<[^,>\n]+/gm;

/** The parts of a page that are not prose: code, addresses and placeholders. */
export function literalsOf(path: string, page: string): string[] {
  const text = `${page.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")}\n`;
  const anywhere = matches(text, ADDRESS_OR_PLACEHOLDER);
  if (path.endsWith(".adoc")) return [...anywhere, ...matches(text, ASCIIDOC)];
  if (path.endsWith(".rst")) return [...anywhere, ...inRst(text)];
  return [...anywhere, ...inMarkdown(text)];
}

function inRst(text: string): string[] {
  // A block's first line, the sentence that ends in "::", is prose.
  const blocks = matches(text, RST_BLOCK).map((block) => block.slice(block.indexOf("\n")));
  return [...blocks, ...matches(text, RST_INLINE, RST_SESSION)];
}

function inMarkdown(text: string): string[] {
  const [matter = ""] = text.match(FRONT_MATTER) ?? [];
  const body = text.slice(matter.length);
  const tokens = markdown.parse(body, {}).flatMap((token) => token.children ?? token);
  return [
    matter.replace(PROSE_FIELD, "$1"),
    ...tokens.flatMap(inToken),
    ...matches(body, MDX_MODULE, INLINE_HTML_CODE),
  ];
}

function inToken(token: Token): string[] {
  const { type, content, info } = token;
  if (type === "fence" || type === "code_block" || type === "code_inline") return [`${info}\n${content}`];
  if (type === "html_block" || type === "html_inline") return matches(content, HTML_CODE, HTML_ADDRESS);
  const address = token.attrGet("href") ?? token.attrGet("src");
  return address === null ? [] : [String(address)];
}

function matches(text: string, ...patterns: RegExp[]): string[] {
  return patterns.flatMap((pattern) => text.match(pattern) ?? []);
}
