import type { ForgeContext } from "../../delivery/forge-context.js";
import { Comments } from "../../delivery/pull-request/comments.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { Review } from "../../github/reviews.js";
import { type Note, noteIn } from "../../review/suggestions/markers.js";
import { type Answer, type Said, understandComment } from "../../review/suggestions/rejections.js";

/** What we have said on a contributor's pull request, and what maintainers have answered. */
export type Discussion = {
  comments: Comments;
  said: Said[];
  latestReview?: Review & { note: Note };
  answers: (Answer & { isReplied: boolean })[];
};

/** Anyone can type a marker, so only those of a bot or of someone with write access count. */
export async function readDiscussion(context: ForgeContext, comments: Comments): Promise<Discussion> {
  const { number } = comments.pullRequest;
  const said: Said[] = [];
  let latestReview: Discussion["latestReview"];
  for (const review of await context.forge.reviews(number).list()) {
    const note = noteIn(review.body);
    if (!note || !(await comments.isTrusted(review.author))) continue;
    said.push({ findings: note.findings, createdAt: review.createdAt });
    latestReview = { ...review, note };
  }
  for (const comment of comments.all) {
    const note = comment.diffLine && noteIn(comment.body);
    if (!note || !(await comments.isTrusted(comment.author))) continue;
    said.push({ findings: note.findings, createdAt: comment.createdAt, comment });
  }

  const answers: Discussion["answers"] = [];
  const withCommands = said.length > 0 ? await comments.withCommands() : [];
  if (withCommands.length > 0) await context.loadRules();
  for (const each of withCommands) {
    const answer = understandComment(each, said, `Rejected in the review of pull request ${number}.`);
    if (!answer) continue;
    const rejected = answer.rejected.map(({ finding, reason }) => ({ finding, reason: context.redact(reason) }));
    answers.push({ ...answer, rejected, isReplied: each.earlierReply !== undefined });
  }
  return { comments, said, latestReview, answers };
}

export function readComments(context: ForgeContext, pullRequest: PullRequest): Promise<Comments> {
  return Comments.read(context, pullRequest, "a contributor");
}
