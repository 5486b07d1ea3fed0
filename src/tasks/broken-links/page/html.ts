/** `start` is the offset of the name, and `valueStart` that of the value, inside any quotation marks. */
export type Attribute = { name: string; value: string; start: number; valueStart: number };

export type HtmlPart =
  | { kind: "open"; name: string; attributes: Attribute[] }
  | { kind: "close"; name: string }
  | { kind: "text"; text: string };

const RAW_TEXT = new Set(["script", "style", "textarea"]);

/** The tags and text of some HTML, without comments and scripts. Like a browser, it never goes back. */
export function* htmlParts(html: string): Generator<HtmlPart> {
  const markup = /<!--(?:-?>|[\s\S]*?(?:-->|$))|<(\/?)([a-z][^\s/<>]*)/gi;
  let at = 0;
  for (let match = markup.exec(html); match; match = markup.exec(html)) {
    if (match.index > at) yield { kind: "text", text: html.slice(at, match.index) };
    at = markup.lastIndex;
    const name = match[2]?.toLowerCase();
    if (name === undefined) continue;
    const { attributes, end } = attributesFrom(html, at);
    yield match[1] ? { kind: "close", name } : { kind: "open", name, attributes };
    at = !match[1] && RAW_TEXT.has(name) ? closingTag(html, name, end) : end;
    markup.lastIndex = at;
  }
  if (at < html.length) yield { kind: "text", text: html.slice(at) };
}

function attributesFrom(html: string, from: number): { attributes: Attribute[]; end: number } {
  const attribute = /([\s/]*)([^\s/>][^\s/>=]*)(?:(\s*=\s*)(?:"([^"]*)"?|'([^']*)'?|([^\s>]*)))?/y;
  const attributes: Attribute[] = [];
  let at = from;
  attribute.lastIndex = at;
  for (let match = attribute.exec(html); match; match = attribute.exec(html)) {
    const [, gap = "", name = "", equals = "", double, single, bare] = match;
    const quoted = double ?? single;
    const start = at + gap.length;
    const valueStart = start + name.length + equals.length + (quoted === undefined ? 0 : 1);
    attributes.push({ name: name.toLowerCase(), value: quoted ?? bare ?? "", start, valueStart });
    at = attribute.lastIndex;
  }
  return { attributes, end: html.indexOf(">", at) + 1 || html.length };
}

function closingTag(html: string, name: string, from: number): number {
  const closing = new RegExp(`</${name}`, "gi");
  closing.lastIndex = from;
  return closing.exec(html)?.index ?? html.length;
}
