import { fromTop } from "../core/paths.js";
import type { Redact } from "../core/redact.js";
import type { Snapshot } from "../core/snapshot.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { pathsOf } from "../diff/patch.js";
import type { Comment } from "../github/comments.js";
import type { PullRequest } from "../github/find-pull-request.js";
import { MutableWorld } from "../state/apply.js";
import type { Entry } from "../state/entry.js";
import { fixedFindings, isRejectedOrDismissed, latestFixOf } from "../state/entry.js";
import { hasFix, withoutFixes } from "../state/fix-in-files.js";
import type { Step } from "../state/step.js";
import { makeStep } from "../state/step.js";
import { restoreMerged } from "../state/transitions/review.js";
import type { State, World } from "../state/world.js";
import { dismissalsOf, entryOf, findingsOf, fixesOf } from "../state/world.js";
import { Review } from "./carry-out.js";
import type { Command } from "./command.js";
import { findingOnLine } from "./finding-on-line.js";
import type { CommentCommand } from "./parse-comment.js";
import { splitArguments } from "./parse-comment.js";
import { replyText } from "./reply-text.js";
import type { Candidate, Resolved } from "./resolve-finding.js";
import { looksLikeId, resolveReference } from "./resolve-finding.js";

/** A comment by someone who may give commands, with the commands that it holds. */
export type CommandComment = { comment: Comment; commands: CommentCommand[] };

/** What is known of the pull request that the comments are on. */
export type ReviewContext = {
  pullRequest: PullRequest;
  root: string;
  baseState: State;
  /** The state that reviewers can see. A run may have added to it since they wrote. */
  shownState: State;
  filesOnBase(paths: string[]): Promise<Snapshot>;
  redact: Redact;
};

type Understood = { command: Command; findings: StoredFinding[] } | { problem: string };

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
  { comment, commands }: CommandComment,
): Promise<Step> {
  const review = new Review(
    withMergedFindings(context, world, commands),
    context.root,
    // Not the clock's time, since a shard and the job that publishes for it must come to the same state.
    new Date(comment.createdAt),
    (finding, entry) => isFixedOnBase(context, finding, entry),
  );
  const messages: string[] = [];
  let withHelp = false;
  for (const typed of commands) {
    const understood = understand(context, review.world, comment, typed);
    if ("problem" in understood) {
      messages.push(understood.problem);
      withHelp = true;
      continue;
    }
    const answers = await review.carryOut(understood.command, understood.findings);
    for (const { message } of answers) messages.push(message);
  }
  const step = await review.step();
  const forNextPullRequest = step !== undefined && context.pullRequest.state !== "open";
  const reply = replyText(messages.map(context.redact), { forNextPullRequest, withHelp });
  return makeStep({ ...step, comment: { id: comment.id, reply } });
}

/** Nothing is done for a command unless all of it is understood. */
function understand(context: ReviewContext, state: State, { diffLine }: Comment, typed: CommentCommand): Understood {
  const { verb } = typed;
  if (!verb) return { problem: `There is no command \`/${typed.typed}\`.` };
  const { root } = context;
  const candidates = candidatesOf(context, state);
  const resolve = (reference: string): Resolved => resolveReference(verb, reference, candidates, [state]);
  const namesFinding = (word: string): boolean => {
    const resolved = resolve(word);
    if ("problem" in resolved) return false;
    if (!diffLine || looksLikeId(word)) return true;
    // On a line of the diff, another file's path is more likely the start of the reason, as in "README.md is its name".
    return resolved.findings.some(({ unit, path }) => unit !== path || fromTop(root, path) === diffLine.path);
  };
  const { references, force, text } = splitArguments(typed, namesFinding, diffLine !== undefined);

  const meanings = references.map(resolve);
  if (references.length === 0) {
    meanings.push(diffLine ? findingOnLine(diffLine, state, root) : { problem: "It names no finding." });
  }
  const findings: StoredFinding[] = [];
  const problems: string[] = [];
  for (const meaning of meanings) {
    if ("problem" in meaning) problems.push(meaning.problem);
    else findings.push(...meaning.findings);
  }
  if (verb === "reject" && text === "") problems.push("`/reject` needs a reason, which later runs learn from.");
  if (problems.length > 0) return { problem: `Nothing was done for \`/${verb}\`. ${problems.join(" ")}` };
  return { command: { verb, force, text: context.redact(text) }, findings };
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

/** Whether the base has a finding's fix, other than by a merge of ours. */
async function isFixedOnBase(context: ReviewContext, { id, unit }: StoredFinding, entry: Entry): Promise<boolean> {
  const fix = latestFixOf(entry, id);
  if (!fix || entryOf(context.baseState, unit).fixes?.some((merged) => merged.id === fix.id)) return false;
  // After a redo of a merged fix, the new fix may well make the same change as the one that the base has.
  const paths = new Set(pathsOf(fix));
  const merged = fixesOf(context.baseState)
    .map((each) => each.fix)
    .filter((each) => pathsOf(each).some((path) => paths.has(path)));
  const onBase = await context.filesOnBase([fix, ...merged].flatMap(pathsOf));
  return hasFix(await withoutFixes(onBase, merged), fix, id);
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
