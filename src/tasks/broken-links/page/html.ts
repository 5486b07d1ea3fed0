import { Tokenizer } from "htmlparser2";
import { withoutExpressions } from "./jsx.js";

/** `value` is as it is written, from `start`, inside any quotation marks. */
export type Attribute = { name: string; value: string; start: number };

/** `name` keeps its letter case, which tells a component from an element. */
export type Tag = { kind: "open"; name: string; attributes: Attribute[]; start: number; end: number };
export type HtmlPart = Tag | { kind: "close"; name: string } | { kind: "text"; text: string };

/** The tags and text of some HTML or JSX, without comments and without what scripts hold. */
export function htmlParts(source: string): HtmlPart[] {
  const html = withoutExpressions(source);
  const parts: HtmlPart[] = [];
  let tag: Tag;
  const skip = (): void => {};
  const endTag = (end: number): void => {
    parts.push({ ...tag, end: end + 1 });
  };
  const tokenizer = new Tokenizer(
    { decodeEntities: false, recognizeSelfClosing: true },
    {
      onopentagname(start, end) {
        tag = { kind: "open", name: html.slice(start, end), attributes: [], start: start - 1, end };
      },
      onattribname: (start, end) =>
        tag.attributes.push({ name: html.slice(start, end).toLowerCase(), value: "", start }),
      onattribdata: (start, end) =>
        Object.assign(tag.attributes.at(-1) ?? {}, { value: html.slice(start, end), start }),
      onopentagend: endTag,
      onselfclosingtag: endTag,
      onclosetag: (start, end) => parts.push({ kind: "close", name: html.slice(start, end) }),
      ontext: (start, end) => parts.push({ kind: "text", text: html.slice(start, end) }),
      onattribend: skip,
      onattribentity: skip,
      oncdata: skip,
      oncomment: skip,
      ondeclaration: skip,
      onend: skip,
      onprocessinginstruction: skip,
      ontextentity: skip,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return parts;
}
