import type { ForgeContext } from "../../delivery/forge-context.js";
import { isRefusal } from "../../github/explain-failure.js";
import type { Review } from "../../github/reviews.js";
import { type Note, withNote } from "../../review/suggestions/markers.js";
import { type Remark, wasSaid } from "../../review/suggestions/remarks.js";
import { writeReview } from "../../review/suggestions/write-review.js";
import { type Discussion, readComments, readDiscussion } from "./discussion.js";
import { reviewKey, type TaskReview } from "./judge-change.js";
import type { Change } from "./read-change.js";

/** `news` are the remarks that no earlier review has made. */
export type Posting = { news: Remark[] } & (
  | { kind: "posted"; url: string; willBeKnown: boolean }
  | { kind: "nothing new" | "overtaken" | "may not write" }
);

/** Posts what is new as one review, or nothing. */
export async function postReview(
  context: ForgeContext,
  number: number,
  change: Change,
  { tasks, remarks }: { tasks: readonly TaskReview[]; remarks: readonly Remark[] },
): Promise<Posting> {
  // Judging takes a while, in which the author may have pushed, or another job may have posted.
  const pullRequest = await context.forge.pullRequest(number);
  const discussion = await readDiscussion(context, await readComments(context, pullRequest));
  const posted = discussion.said.flatMap(({ findings }) => findings);
  const news: Remark[] = [];
  for (const remark of remarks) if (!wasSaid(remark, await change.headFile(remark.path), posted)) news.push(remark);
  if ((pullRequest.headCommit ?? change.head) !== change.head) return { kind: "overtaken", news };

  const reviewedWith = (said: readonly Remark[]): Note["reviewed"] => {
    const unsaid = news.filter((remark) => !said.includes(remark)).flatMap(({ found }) => found);
    const done = tasks.filter(
      ({ instance, isComplete }) => isComplete && !unsaid.some(({ task }) => task === instance),
    );
    const heads = Object.fromEntries(done.map(({ instance }) => [reviewKey(instance), change.head]));
    return { ...discussion.latestReview?.note.reviewed, ...heads };
  };
  const post = (onLines: boolean): Promise<Review> => {
    const { comments, said, bodyWith } = writeReview(news, context.redact, { onLines, takesReplies: pullRequest.own });
    return context.forge.reviews(number).post({ commit: change.head, body: bodyWith(reviewedWith(said)), comments });
  };
  try {
    if (news.length === 0) {
      const wasPaid = tasks.some(({ report }) => report.result.usage.requests > 0);
      if (wasPaid) await rememberSilently(context, discussion, reviewedWith([]));
      return { kind: "nothing new", news };
    }
    // GitHub refuses the whole review for one line that its diff does not show, as in a file that is too large.
    const { url, author } = await post(true).catch((error: unknown) => {
      if (isRefusal(error, 422)) return post(false);
      throw error;
    });
    return { kind: "posted", url, willBeKnown: await discussion.comments.isTrusted(author), news };
  } catch (error) {
    if (isRefusal(error, 403, 404)) return { kind: news.length > 0 ? "may not write" : "nothing new", news };
    throw error;
  }
}

/** A push with nothing wrong in it notifies nobody, yet should not be paid for again. */
async function rememberSilently(
  { forge }: ForgeContext,
  { latestReview, comments }: Discussion,
  reviewed: Note["reviewed"],
): Promise<void> {
  if (!latestReview) return;
  const body = withNote(latestReview.body, { ...latestReview.note, reviewed });
  await forge.reviews(comments.pullRequest.number).edit(latestReview, body);
}
