import { type Fault, plainLines } from "./parse-items.js";

const MARKS = /^\uFEFF?[\s>]*(?:#+\s|[-*+]\s|\d+[.)]\s)?\s*(?:\[[ xX]?\]\s*)?[*_]*/;
const LABELLED = /^q(?:uestion)?\s*\d*[*_]*\s*[:.)—–-]/i;
const ANSWER = /(?:^a\d*|(?:^|(?<=\?)[*_\s]+)(?:answer|decision))[*_]*\s*:[*_]*(.*)$/i;
const RECOMMENDED = /^(?:recommend|suggest)/i;
const NO_ANSWER = /^(?:[\s?.…_*-]*|t\.?b\.?d\.?|to ?do)$/i;

/** Each question needs a line that starts with "Answer:". A recommendation is not one. */
export function unansweredQuestions(text: string): Fault[] {
  const questions: { line: number; text: string; answer: string; answering: boolean }[] = [];
  for (const [index, line] of plainLines(text).entries()) {
    const words = line.replace(MARKS, "");
    const answer = ANSWER.exec(words);
    const asked = words.slice(0, answer?.index).replace(/[*_\s]+$/, "");
    const last = questions.at(-1);
    // A plain line that ends in "?" may be part of a question, or of its answer.
    const stands = /^\uFEFF?(#+|[-*+]|\d+[.)])\s/.test(line) || !last || (last.answer !== "" && !last.answering);
    const isQuestion = LABELLED.test(words) || (stands && asked.endsWith("?") && !RECOMMENDED.test(words));
    if (isQuestion) questions.push({ line: index + 1, text: asked, answer: "", answering: false });
    const current = questions.at(-1);
    if (!current) continue;
    if (answer) Object.assign(current, { answer: answer[1]?.trim() ?? "", answering: true });
    else if (/^#/.test(line) || RECOMMENDED.test(words) || (line === "" && current.answer !== ""))
      current.answering = false;
    else if (current.answering) current.answer += words;
  }
  return questions
    .filter(({ answer }) => NO_ANSWER.test(answer))
    .map(({ line, text }) => ({
      line,
      message: `This question has no answer: ${text} Write one below it, after "Answer:".`,
    }));
}
