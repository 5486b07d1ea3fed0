import { type Node, type Source, show } from "../syntax.js";

/** Comments that a tool reads, or that say why code stays. */
const MEANINGFUL =
  /^#!|^\/\/(?:go:|export |\/ *<)|\+build|coding[:=]|\bnoqa\b|\bnolint\b|no-?unused|unused-import|@(?:ts-|jsx|public|preserve)|deprecated|copyright|licen[cs]e/i;

/** A fix may take away only the comments of the statements that it changes, and add only to its new statements. */
export function whyCommentsDiffer(before: Source, after: Source, removed: Node[], added: Node[]): string | undefined {
  const gone = surplus(before, after);
  const meaningful = before.comments.filter(({ text }) => MEANINGFUL.test(text));
  const marked = meaningful.find(
    (comment) => gone.includes(comment) || (!isHeader(comment) && belongsTo(before, comment, removed)),
  );
  if (marked) return `The comment ${show(marked)} may matter to a tool, or says why the code is there.`;
  const isStray = (source: Source, statements: Node[]) => (comment: Node) =>
    !source.comments.some((each) => each.text === comment.text && belongsTo(source, each, statements));
  const fresh = surplus(after, before);
  const stray =
    gone.find(isStray(before, removed)) ??
    fresh.find(isStray(after, added)) ??
    fresh.find(({ text }) => MEANINGFUL.test(text));
  return stray && `It also changes the comment ${show(stray)}.`;
}

function isHeader({ text }: Node): boolean {
  return /^#!|coding[:=]|copyright|licen[cs]e/i.test(text);
}

/** The comments that one text has more often than the other. */
function surplus(source: Source, other: Source): Node[] {
  const count = ({ comments }: Source, text: string): number => comments.filter((each) => each.text === text).length;
  return source.comments.filter(({ text }) => count(source, text) > count(other, text));
}

/** Whether it stands in one of the statements, at the end of its line, or above it with no empty line between. */
function belongsTo(source: Source, comment: Node, statements: Node[]): boolean {
  const isNext = (start: number): boolean =>
    start >= comment.end && /^[ \t]*\r?\n?[ \t]*$/.test(source.text.slice(comment.end, start));
  const isAfter = (end: number): boolean =>
    end <= comment.start && /^[ \t]*$/.test(source.text.slice(end, comment.start));
  if (
    statements.some(({ start, end }) => (start <= comment.start && comment.end <= end) || isNext(start) || isAfter(end))
  ) {
    return true;
  }
  const next = source.comments.find(({ start }) => isNext(start));
  return next !== undefined && belongsTo(source, next, statements);
}
