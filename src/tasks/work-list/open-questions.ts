import { proseLines } from "./markdown-lines.js";
import type { Fault } from "./parse-items.js";

const LEADING_MARKUP = /^\uFEFF?[\s>]*(?:#+\s|[-*+]\s|\d+[.)]\s)?\s*(?:\[[ xX]?\]\s*)?[*_]*/;
const HEADING_OR_BULLET = /^\uFEFF?(#+|[-*+]|\d+[.)])\s/;
const QUESTION_LABEL = /^q(?:uestion)?\s*\d*[*_]*\s*[:.)—–-]/i;
const ANSWER = /(?:^a\d*|(?:^|(?<=\?)[*_\s]+)(?:answer|decision))[*_]*\s*:[*_]*(.*)$/i;
const RECOMMENDED = /^(?:recommend|suggest)/i;
const NO_ANSWER = /^(?:[\s?.…_*-]*|t\.?b\.?d\.?|to ?do)$/i;

type Question = {
  line: number;
  text: string;
  answer: string;
  /** Whether the next line would still be part of the answer. */
  inAnswer: boolean;
};

/** Each question needs a line that starts with "Answer:". A recommendation is not one. */
export function unansweredQuestions(text: string): Fault[] {
  return parseQuestions(text)
    .filter(({ answer }) => NO_ANSWER.test(answer))
    .map(({ line, text }) => ({
      line,
      message: `This question has no answer: ${text} Write one below it, after "Answer:".`,
    }));
}

function parseQuestions(text: string): Question[] {
  const questions: Question[] = [];
  let current: Question | undefined;
  for (const [index, line] of proseLines(text).entries()) {
    const words = line.replace(LEADING_MARKUP, "");
    const answer = ANSWER.exec(words);
    const beforeAnswer = words.slice(0, answer?.index).replace(/[*_\s]+$/, "");
    // A plain line that ends in "?" may be part of the current question, or of its answer.
    const currentIsFinished = !current || (current.answer !== "" && !current.inAnswer);
    const mayStartQuestion = HEADING_OR_BULLET.test(line) || currentIsFinished;
    const asks = beforeAnswer.endsWith("?") && !RECOMMENDED.test(words);
    if (QUESTION_LABEL.test(words) || (mayStartQuestion && asks)) {
      current = { line: index + 1, text: beforeAnswer, answer: "", inAnswer: false };
      questions.push(current);
    }
    if (!current) continue;
    if (answer) {
      current.answer = answer[1]?.trim() ?? "";
      current.inAnswer = true;
    } else if (line.startsWith("#") || RECOMMENDED.test(words) || (line === "" && current.answer !== "")) {
      current.inAnswer = false;
    } else if (current.inAnswer) {
      current.answer += words;
    }
  }
  return questions;
}
