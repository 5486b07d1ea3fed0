import { type Redact, redactData } from "../../core/redact.js";
import { fenceFor, plural } from "../../core/text.js";
import type { LineComment } from "../../github/reviews.js";
import { code } from "../../report/escape.js";
import { describeInParts } from "../../report/finding-list.js";
import { markerFor, type PostedFinding, type Progress } from "./markers.js";
import { type Found, type Remark, replacementsOf } from "./remarks.js";

/** More would bury the pull request, and GitHub times out on a very large review. */
const MOST_COMMENTS = 50;
/** Of the 65,536 characters that a body or a comment may hold. */
const LONGEST_TEXT = 50_000;
/** A longer quote is not remembered. Its finding is then known by its discriminator. */
const LONGEST_QUOTE = 1000;

/** With `onLines` false, every remark goes into the body. A reply on a fork's diff starts no job that may write. */
export type Layout = { onLines: boolean; takesReplies: boolean };

/** `said` are the remarks that had room. `bodyWith` gives the review's body, once it is known what that remembers. */
export type WrittenReview = { comments: LineComment[]; said: Remark[]; bodyWith(progress: Progress): string };

export function writeReview(
  remarks: readonly Remark[],
  redact: Redact,
  { onLines, takesReplies }: Layout,
): WrittenReview {
  const comments: LineComment[] = [];
  const listed: Remark[] = [];
  const said: Remark[] = [];
  let room = LONGEST_TEXT;
  let suggestions = 0;
  for (const remark of remarks) {
    const { path, range } = remark;
    const body = onLines && range && comments.length < MOST_COMMENTS ? commentOn(remark, redact) : undefined;
    if (range && body && body.length <= LONGEST_TEXT) {
      comments.push({ path, first: range[0], last: range[1], body });
      if (remark.suggestion) suggestions++;
    } else {
      const size = itemsFor(remark, redact).length + markerFor({ findings: toPosted(remark, redact) }).length;
      if (size > room) continue;
      room -= size;
      listed.push(remark);
    }
    said.push(remark);
  }
  const count = new Set(said.flatMap(({ found }) => found.map(({ task, finding }) => task.root + finding.id))).size;
  const left = remarks.length - said.length;
  const paragraphs = [
    `**ai-tasks** has ${plural(count, "finding")} in this change` +
      `${suggestions > 0 ? `, with ${plural(suggestions, "suggestion")} to accept` : ""}.`,
    listed.length > 0 && comments.length > 0 ? "These have no comment in the diff:" : "",
    listed.map((remark) => itemsFor(remark, redact)).join("\n"),
    left > 0 ? `There was no room for ${left} more, which the review of the next push will have.` : "",
    `<sub>${howToAnswer(takesReplies)}</sub>`,
  ];
  const findings = listed.flatMap((remark) => toPosted(remark, redact));
  const text = paragraphs.filter(Boolean).join("\n\n");
  return { comments, said, bodyWith: (progress) => `${markerFor({ findings, ...progress })}\n${text}\n` };
}

function howToAnswer(takesReplies: boolean): string {
  const inReply = takesReplies ? "reply to it with `/reject <reason>`, or " : "";
  return (
    "If a finding is wrong, leave it: it will not be repeated here. To keep it from coming back after the merge, " +
    `someone with write access can ${inReply}comment \`/reject <id> <reason>\` on the pull request.`
  );
}

function commentOn(remark: Remark, redact: Redact): string {
  const { found, suggestion, range: [first, last] = [0, 0], goesWith = [] } = remark;
  const paragraphs = found.map((each) => {
    const withoutLine = { ...each, finding: { ...each.finding, line: undefined } };
    return describe(withoutLine, !suggestion, redact).join("  \n");
  });
  if (goesWith.length > 0) paragraphs.push(`Accept it together with the suggestion on line ${goesWith.join(" and ")}.`);
  // Not every forge shows which lines a comment spans.
  if (suggestion && first < last) paragraphs.push(`For lines ${first} to ${last}:`);
  if (suggestion) {
    const fence = fenceFor(suggestion.join("\n"));
    paragraphs.push([`${fence}suggestion`, ...suggestion, fence].join("\n"));
  }
  return `${markerFor({ findings: toPosted(remark, redact) })}\n${paragraphs.join("\n\n")}\n`;
}

function itemsFor({ path, found }: Remark, redact: Redact): string {
  return found.map((each) => `- ${code(redact(path))} · ${describe(each, true, redact).join("  \n  ")}`).join("\n");
}

/** Secrets go first, since escaping could hide one from the search for it. */
function describe(found: Found, withFix: boolean, redact: Redact): string[] {
  const finding = redactData(found.finding, redact);
  const replacements = new Map([[finding.id, withFix ? redactData(replacementsOf(found), redact) : []]]);
  return describeInParts(finding, { replacements }).lines;
}

function toPosted({ found, mark }: Remark, redact: Redact): PostedFinding[] {
  return found.map(
    ({ task: { name, target, root }, finding: { id, unit, ruleId, discriminator, quote, fragment }, fixWaits }) => {
      const fits = quote !== undefined && quote.length <= LONGEST_QUOTE;
      const texts = redactData({ unit, ruleId, discriminator, quote: fits ? quote : undefined }, redact);
      return { task: { name, target, root }, id, ...texts, fragment, line: mark, fixWaits: fixWaits || undefined };
    },
  );
}
