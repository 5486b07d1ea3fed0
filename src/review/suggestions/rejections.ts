import type { Comment } from "../../github/comments.js";
import { code } from "../../report/escape.js";
import type { Decision } from "../../state/entry.js";
import type { Step } from "../../state/step.js";
import { makeStep, unitUpdate } from "../../state/step.js";
import { addDecision } from "../../state/transitions/review.js";
import { entryOf, type State, unusedDecisionFile } from "../../state/world.js";
import type { CommandComment } from "../answer-comment.js";
import { splitArguments } from "../parse-comment.js";
import { bareReference, looksLikeId } from "../resolve-finding.js";
import type { PostedFinding } from "./markers.js";

/** What our reviews have said. A finding in a review's body has no `comment`. */
export type Said = { findings: PostedFinding[]; createdAt?: string; comment?: Comment };

/** What a maintainer's comment rejects, and our reply to it. */
export type Answer = { comment: Comment; rejected: { finding: PostedFinding; reason: string }[]; reply: string };

/** Undefined for a comment that is not about our reviews: other bots have commands too. */
export function understandComment(
  { comment, commands }: CommandComment,
  said: readonly Said[],
  reasonIfNone: string,
): Answer | undefined {
  // Every later job reads the comment again, and `all` must not grow to take in what its author never saw.
  const seen = said.filter(({ createdAt = "" }) => createdAt <= comment.createdAt);
  const all = seen.flatMap(({ findings }) => findings);
  const repliedTo = seen.findLast((each) => each.comment && isReply(comment, each.comment))?.findings;
  const named = (reference: string): PostedFinding[] => {
    const name = bareReference(reference);
    if (name === "all") return repliedTo ?? all;
    return looksLikeId(reference) ? all.filter(({ id }) => id.startsWith(name)) : [];
  };
  const rejected: Answer["rejected"] = [];
  const messages: string[] = [];
  for (const command of commands) {
    const { references, text } = splitArguments(command, (word) => named(word).length > 0, Boolean(comment.diffLine));
    const findings = references.length > 0 ? references.flatMap(named) : (repliedTo ?? []);
    const isForUs = repliedTo || findings.length > 0 || (command.verb === "reject" && !comment.diffLine);
    if (!isForUs) continue;
    if (command.verb !== "reject") {
      messages.push(`Nothing was done for ${code(`/${command.typed}`)}. The only command here is \`/reject\`.`);
    } else if (findings.length === 0 || references.some((reference) => named(reference).length === 0)) {
      messages.push("Nothing was done for `/reject`. Reply to a finding, or give its id: `/reject <id> <reason>`.");
    } else {
      rejected.push(...findings.map((finding) => ({ finding, reason: text || reasonIfNone })));
      const ids = [...new Set(findings.map(({ id }) => code(id)))];
      messages.push(`Rejected ${ids.join(", ")}. That holds after the merge too, for as long as the text stands.`);
    }
  }
  return messages.length > 0 ? { comment, rejected, reply: messages.join("\n\n") } : undefined;
}

/** Gitea does not say what a comment replies to. There a thread is the comments on one line. */
function isReply({ inReplyTo, diffLine }: Comment, ours: Comment): boolean {
  if (inReplyTo) return inReplyTo === ours.id;
  if (!diffLine || !ours.diffLine) return false;
  return (["path", "line", "side"] as const).every((field) => diffLine[field] === ours.diffLine?.[field]);
}

/** The step that puts an answer's rejections into one task's state. Undefined if it has them all, or none is its own. */
export function stepForAnswer(
  state: State,
  task: PostedFinding["task"],
  { comment, rejected, reply }: Answer,
): Step | undefined {
  const entries = new Map(state.units);
  const changed = new Set<string>();
  for (const { finding, reason } of rejected) {
    const { id, unit, ruleId, discriminator, quote, fragment } = finding;
    const isOwn = finding.task.name === task.name && finding.task.root === task.root;
    const now = { ...state, units: entries };
    // An older rejection of the same finding may have expired with the text that it was about.
    const isSame = (each: Decision): boolean =>
      each.finding === id && (quote ? each.quote === quote : each.fragment === fragment);
    if (!isOwn || entryOf(now, unit).decisions?.some(isSame)) continue;
    const decision: Decision = {
      file: unusedDecisionFile(now, id),
      unit,
      rule: ruleId,
      discriminator: discriminator || undefined,
      quote,
      fragment,
      finding: id,
      reason,
      decidedAt: comment.createdAt,
    };
    entries.set(unit, addDecision(entryOf(now, unit), decision));
    changed.add(unit);
  }
  if (changed.size === 0) return undefined;
  const units = [...changed].map((key) => unitUpdate(state, key, entries.get(key) ?? null));
  return makeStep({ units, comment: { id: comment.id, reply } });
}
