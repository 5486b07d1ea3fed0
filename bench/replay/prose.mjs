// What the benchmark takes for prose. It shares no code with the product, whose choice it checks.
import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ html: true });

/** The sentences outside code blocks, as they are written. */
export function sentencesOf(page) {
  return markdown
    .parse(page, {})
    .flatMap(({ type, content }) => {
      if (type === "html_block") return content.split(/<!--[\s\S]*?-->|<[^>]*>/);
      return type === "inline" ? [content] : [];
    })
    .flatMap((passage) => passage.split(/(?<=[.!?])\s+/))
    .filter((sentence) => /\p{L}/u.test(sentence));
}

/** Only the letters and digits, so that line breaks and the marks of quotes and lists make no difference. */
export function lettersOf(text) {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

export function changedSentences(before, after) {
  const known = new Set(sentencesOf(before).map(lettersOf));
  return sentencesOf(after).filter((sentence) => !known.has(lettersOf(sentence)));
}

/** The page with a sentence added to the paragraph in its middle, or in a paragraph of its own if it has none. */
export function withSentence(page, sentence) {
  const paragraphs = markdown.parse(page, {}).filter(({ type, level }) => type === "paragraph_open" && level === 0);
  const middle = paragraphs[Math.floor(paragraphs.length / 2)];
  if (!middle) return `${page}\n${sentence}\n`;
  return page.split("\n").toSpliced(middle.map[1], 0, sentence).join("\n");
}
