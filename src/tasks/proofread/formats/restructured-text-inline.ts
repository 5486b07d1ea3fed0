import { anyOf, markupWithEdges, matches, notWordsIn } from "./not-words.js";

const LINK = /(?<![`:\w])`([^`<>]+?)\s+(<[^`<>]+>`__?)/g;
const MARKUP = anyOf(
  /``[\s\S]+?``(?!`)/,
  // Roles, references and inline targets.
  /(?::[\w.:+-]{1,80}:|_)?`[^`]+`(?::[\w.:+-]+:|__?)?/,
  // A backtick with no partner leaves all that follows in doubt.
  /`[\s\S]*/,
  /\|[^\s|][^|]*\|_{0,2}|\[[^\s[\]]+\]_/,
  /(?<![\w.+\u00C0-\u1FFF-])[\w.+\u00C0-\u1FFF-]+_(?!\w)/,
  /\*+|\\.|\|/,
);

/** `page` tells whether the text of a link is also a name that others refer to. */
export function markupIn(passage: string, page: string): string[] {
  const withoutLinkText = passage.replace(LINK, (link, text: string, target: string) =>
    refersTo(page, text) ? link : `\`${target}`,
  );
  return [...markupWithEdges(withoutLinkText, MARKUP), ...notWordsIn(passage), ...matches(passage, /\s?::\s*$/g)];
}

function refersTo(page: string, name: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");
  const text = plain(page);
  return text.includes(`\`${plain(name)}\`_`) || text.includes(`${plain(name)}_`);
}
