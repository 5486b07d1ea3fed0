import { fromTop } from "../core/paths.js";
import type { Redact } from "../core/redact.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { Comment } from "../github/comments.js";
import type { PullRequest } from "../github/find-pull-request.js";
import { MutableWorld } from "../state/apply.js";
import type { Entry } from "../state/entry.js";
import { fixedFindings, isRejectedOrDismissed } from "../state/entry.js";
import type { MuteScope } from "../state/mutes.js";
import type { Step } from "../state/step.js";
import { makeStep } from "../state/step.js";
import { restoreMerged } from "../state/transitions/review.js";
import type { State, World } from "../state/world.js";
import { dismissalsOf, entryOf, findingsOf, newSince } from "../state/world.js";
import { coveredAgain, earlierAnswer } from "./answer-again.js";
import { Review } from "./carry-out.js";
import type { Command } from "./command.js";
import { findingOnLine } from "./finding-on-line.js";
import { type Base, isFixedOnBase } from "./fixed-on-base.js";
import { readMuteScope } from "./mute-scope.js";
import { rulesToOffer } from "./offer-mute.js";
import type { CommentCommand } from "./parse-comment.js";
import { splitArguments, splitMute } from "./parse-comment.js";
import { looksLikeGlob } from "./patterns.js";
import { describeOffer, replyText } from "./reply-text.js";
import type { Candidate, Resolved } from "./resolve-finding.js";
import {
  bareReference,
  isPattern,
  looksLikeId,
  namesRule,
  resolveReference,
  resolveTogether,
} from "./resolve-finding.js";
import { whyItMayBeLimit } from "./unread-limit.js";

/** A comment by someone who may give commands, with the commands that it holds. */
export type CommandComment = {
  comment: Comment;
  commands: CommentCommand[];
  /** What we replied, where the state has forgotten that, as after `ledger.json` was deleted. */
  earlierReply?: string;
};

/** What is known of the pull request that the comments are on. */
export type ReviewContext = Base & {
  pullRequest: PullRequest;
  root: string;
  /** The state that reviewers can see. A run may have added to it since they wrote. */
  shownState: State;
  /** The steps that wait to be pushed, stale ones too. */
  journal: readonly Step[];
  redact: Redact;
};

type Understood = { command: Command; findings: StoredFinding[]; scope?: MuteScope } | { problem: string };

/** A step for each comment, in order, each made on the result of those before it. */
export async function answerComments(
  context: ReviewContext,
  start: World,
  comments: readonly CommandComment[],
): Promise<Step[]> {
  if (comments.length === 0) return [];
  const world = new MutableWorld(start);
  const steps: Step[] = [];
  for (const comment of comments) {
    const step = await answerComment(context, world, comment);
    if (world.tryApply(step)) steps.push(step);
  }
  return steps;
}

/** Finds what each command means, and carries it out. The step holds the reply too, which is posted after the push. */
async function answerComment(
  context: ReviewContext,
  world: World,
  { comment, commands, earlierReply }: CommandComment,
): Promise<Step> {
  const review = new Review(
    withMergedFindings(context, world, commands),
    context.root,
    // Not the clock's time, since a shard and the job that publishes for it must come to the same state.
    new Date(comment.createdAt),
    (finding, entry) => isFixedOnBase(context, finding, entry),
  );
  const earlier = earlierReply && earlierAnswer(comment.id, earlierReply, context.journal);
  const messages: string[] = [];
  const rejected: StoredFinding[] = [];
  let withHelp = false;
  for (const typed of commands) {
    const understood = understand(context, review.world, comment, typed);
    if ("problem" in understood) {
      messages.push(understood.problem);
      withHelp = true;
      continue;
    }
    const { command, scope } = understood;
    const findings = earlier ? coveredAgain(understood, earlier, review.world, context.root) : understood.findings;
    const muted = scope && (await review.mute(scope, command, findings));
    if (muted) messages.push(muted.summary);
    for (const { message } of muted?.answers ?? (await review.carryOut(command, findings))) messages.push(message);
    if (command.verb === "reject") for (const finding of findings) rejected.push(finding);
  }
  const step = await review.step();
  const forNextPullRequest = step !== undefined && context.pullRequest.state !== "open";
  const offers = rulesToOffer(review.world, rejected).map((offer) => describeOffer(offer, "comment"));
  const reply = replyText(messages.map(context.redact), { forNextPullRequest, withHelp, offers });
  return makeStep({ ...step, comment: { id: comment.id, reply } });
}

/** Nothing is done for a command unless all of it is understood. */
function understand(context: ReviewContext, state: World, { diffLine }: Comment, typed: CommentCommand): Understood {
  const { verb } = typed;
  if (!verb) return { problem: `There is no command \`/${typed.typed}\`.` };
  if (verb === "mute") return understandMute(context, state, typed);
  const { root } = context;
  const candidates = candidatesOf(context, state);
  const resolve = (reference: string): Resolved => resolveReference(verb, reference, candidates, [state]);
  const namesFinding = (word: string, earlier: readonly string[]): boolean => {
    // Taken for the start of the reason, a mistyped glob would have the command cover the whole rule.
    const followsRule = earlier.length === 1 && namesRule(earlier.join(), candidates);
    const resolved = resolve(word);
    if (followsRule && (looksLikeGlob(word) || "findings" in resolved)) return true;
    if ("problem" in resolved) return false;
    if (isPattern(word, candidates)) {
      // A reason may well begin with a folder's or a rule's name, above all on a line of the diff or after an id.
      const isPlain = namesRule(word, candidates) ? !earlier.some(looksLikeId) : looksLikeGlob(word);
      return isPlain && !diffLine;
    }
    if (!diffLine || looksLikeId(word)) return true;
    // On a line of the diff, another file's path is more likely the start of the reason, as in "README.md is its name".
    return resolved.findings.some(({ unit, path }) => unit !== path || fromTop(root, path) === diffLine.path);
  };
  const { references, force, text, unread } = splitArguments(typed, namesFinding, diffLine !== undefined);

  const meanings = references.length > 0 ? resolveTogether(references, resolve, candidates) : [];
  if (references.length === 0) {
    meanings.push(diffLine ? findingOnLine(diffLine, state, root) : { problem: "It names no finding." });
  }
  const findings: StoredFinding[] = [];
  const problems: string[] = [];
  for (const meaning of meanings) {
    if ("problem" in meaning) problems.push(meaning.problem);
    else findings.push(...meaning.findings);
  }
  const coversMany = references.some((each) => bareReference(each) === "all" || isPattern(each, candidates));
  const limit = coversMany && !references.at(-1)?.endsWith(":") && whyItMayBeLimit(unread, state, root);
  if (limit && problems.length === 0) problems.push(limit);
  if (verb === "reject" && text === "") problems.push("`/reject` needs a reason, which later runs learn from.");
  if (problems.length > 0) return { problem: `Nothing was done for \`/${verb}\`. ${problems.join(" ")}` };
  return { command: { verb, force, text: context.redact(text) }, findings };
}

/** A mute's `findings` are those whose fixes it may take back, which leaves out the merged ones. */
function understandMute({ root, baseState, redact }: ReviewContext, world: World, typed: CommentCommand): Understood {
  const { words, unreadAfter, reasonAfter, force } = splitMute(typed);
  const refusal = (problem: string): Understood => ({ problem: `Nothing was done for \`/mute\`. ${problem}` });
  const read = readMuteScope(words, world, root);
  if ("problem" in read) return refusal(read.problem);
  const limit = whyItMayBeLimit(unreadAfter(read.used), world, root);
  if (limit) return refusal(limit);
  const text = reasonAfter(read.used);
  if (text === "") return refusal("It needs a reason.");
  const findings = newSince(world, baseState).filter(({ fix }) => fix);
  return { command: { verb: "mute", force, text: redact(text) }, findings, scope: read.scope };
}

function candidatesOf({ pullRequest, baseState, shownState, root }: ReviewContext, state: State): Candidate[] {
  const idsIn = (of: State): Set<string> => new Set(findingsOf(of).map(({ id }) => id));
  const shown = idsIn(shownState);
  const onBase = idsIn(baseState);
  const statusOf = ({ id, fix }: StoredFinding): Candidate["status"] => {
    if (!shown.has(id)) return "out of sight";
    return fix || !onBase.has(id) || pullRequest.state === "merged" ? "under review" : "older";
  };
  const dismissed = dismissalsOf(state).map(({ finding, closed }): Candidate => {
    // Closing this very pull request dismissed it, but it is still what the reviewer sees there.
    return { finding, root, status: closed === pullRequest.number ? "under review" : "dismissed" };
  });
  return [...findingsOf(state).map((finding) => ({ finding, root, status: statusOf(finding) })), ...dismissed];
}

/** The fixes of the last merge can still be answered: on their own pull request, and by their ids on a newer one. */
function withMergedFindings(
  { baseState, pullRequest }: ReviewContext,
  world: World,
  commands: readonly CommentCommand[],
): World {
  const idStarts = new Set(commands.flatMap(({ rest }) => rest.toLowerCase().match(/\b[0-9a-f]{6}/g) ?? []));
  const mayBeMeant = (id: string): boolean => pullRequest.state === "merged" || idStarts.has(id.slice(0, 6));
  const units = new Map(world.units);
  for (const [key, onBase] of baseState.units) {
    const entry = entryOf(world, key);
    const merged = fixedFindings(onBase).filter(({ id }) => mayBeMeant(id) && !knowsFinding(entry, id));
    if (merged.length > 0) units.set(key, restoreMerged(entry, onBase, merged));
  }
  return { files: world.files, memory: world.memory, units };
}

function knowsFinding(entry: Entry, id: string): boolean {
  return isRejectedOrDismissed(entry, id) || Boolean(entry.findings?.some((finding) => finding.id === id));
}
