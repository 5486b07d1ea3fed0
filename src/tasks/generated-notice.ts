import { isProse } from "./file-kinds.js";

const HEADER_LENGTH = 1000;
const OPENING_PARAGRAPHS = 3;

const CODE_COMMENT = /^\s*(?:\/\/|\/?\*|#|""").*/gm;
const PROSE_COMMENT = /<!--[\s\S]*?(?:-->|$)|\{\/\*.*|(?:^|\n)(?:\.\. |\/\/|\[(?:\/\/|comment)\]: ).*/g;
const FRONT_MATTER = /^(---|\+\+\+)\n([\s\S]*?)\n\1\n/;
const FENCED_CODE = /^ *(```|~~~)[\s\S]*?(?:^ *\1|(?![\s\S]))/gm;

const AUTOMATICALLY = "(?:auto(?:matically)?|machine)[- ]?";
const THIS_FILE = "this (?:\\w+ )?(?:file|page|document|documentation|reference|code)";
const IS_GENERATED = `${THIS_FILE} (?:is|was|has been) (?:${AUTOMATICALLY})?generated`;

const IN_COMMENT = new RegExp(`@generated|\\bdo not (?:edit|modify)\\b|\\b${IS_GENERATED}`, "i");
const COMMENT_OPENING = new RegExp(`^\\W*(?:${AUTOMATICALLY}generated\\b|generated (?:by|from|with)\\b)`, "i");
/** A table of contents or a list of options may be generated into a page that a person writes. */
const ABOUT_A_PART = /\b(?:start|begin|end|toc|section|table|below|following)\b|_(?:start|begin)/i;
const IN_FRONT_MATTER = /^(?:auto[_-]?|is_?)?generated *[:=] *["']?true/im;

/** What comes before a notice's words: quote marks, emphasis, an emoji, "Note:". */
const LEAD_IN = /^[\W_]*(?:(?:note|warning|important|caution|attention|notice|info)[\W_]+)*/i;
/** "This file is generated when you run…" describes some other file to the reader. */
const PAGE_IS_GENERATED = `${IS_GENERATED}\\b(?! (?:when|if|for you|in your|on first))`;
const NOTICES = [
  PAGE_IS_GENERATED,
  `(?:please )?(?:do not|don['’]t) (?:\\w+ly )?(?:edit|modify|change)(?: ${THIS_FILE}|[^\\w\\s]| -| by hand| \\w+ly).*generated`,
  `${AUTOMATICALLY}generated(?: (?:by|from|with|using|file)\\b|[^\\w\\s]| -)`,
  "generated (?:by|from|with|using) ",
].map((notice) => new RegExp(`^${notice}`, "i"));
const FOOTER = new RegExp(`^(?:${AUTOMATICALLY}generated (?:by|from)|${PAGE_IS_GENERATED})\\b`, "i");

/** Whether a file says of itself that a program wrote it. */
export function saysItIsGenerated(path: string, content: string): boolean {
  if (isProse(path)) return pageSaysSo(content.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n"));
  return (content.slice(0, HEADER_LENGTH).match(CODE_COMMENT) ?? []).some((comment) => IN_COMMENT.test(comment));
}

function pageSaysSo(page: string): boolean {
  const [whole = "", , frontMatter = ""] = FRONT_MATTER.exec(page) ?? [];
  if (IN_FRONT_MATTER.test(frontMatter)) return true;
  // A page about a generator may show such a notice as an example.
  const header = page.slice(whole.length, whole.length + HEADER_LENGTH).replace(FENCED_CODE, "");
  const comments = [...(frontMatter.match(/^#.*/gm) ?? []), ...(header.match(PROSE_COMMENT) ?? [])];
  if (comments.some(isNoticeInComment)) return true;

  const paragraphs = header
    .replace(PROSE_COMMENT, "")
    .replace(/^#.*/gm, "")
    .split(/\n\s*\n/)
    .map(wordsOf)
    .filter(Boolean);
  const isNotice = (text: string): boolean => NOTICES.some((notice) => notice.test(text));
  const lastLine = page.slice(-HEADER_LENGTH).trimEnd().split("\n").at(-1) ?? "";
  return paragraphs.slice(0, OPENING_PARAGRAPHS).some(isNotice) || FOOTER.test(wordsOf(lastLine));
}

function isNoticeInComment(comment: string): boolean {
  return IN_COMMENT.test(comment) || (COMMENT_OPENING.test(comment) && !ABOUT_A_PART.test(comment));
}

function wordsOf(paragraph: string): string {
  return paragraph
    .replace(/[*_]|\s+>/g, " ")
    .replace(/\s+/g, " ")
    .replace(/ (?=[.,:!])/g, "")
    .replace(LEAD_IN, "");
}
