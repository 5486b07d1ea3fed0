import type { ForgeContext } from "../../delivery/forge-context.js";
import { isRefusal } from "../../github/explain-failure.js";
import type { Review } from "../../github/reviews.js";
import { type Progress, withNote } from "../../review/suggestions/markers.js";
import { type Remark, wasSaid } from "../../review/suggestions/remarks.js";
import { writeReview } from "../../review/suggestions/write-review.js";
import { type Discussion, readComments, readDiscussion } from "./discussion.js";
import { fileKey, reviewKey, type TaskReview } from "./judge-change.js";
import type { Change } from "./read-change.js";

/** `news` are the remarks that no earlier review has made. */
export type Posting = { news: Remark[] } & (
  | { kind: "posted"; url: string; willBeKnown: boolean }
  | { kind: "failed"; why: string }
  | { kind: "nothing new" | "overtaken" | "may not write" }
);

/** What a marker has room for. */
const MOST_FINISHED_FILES = 400;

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

  const progressWith = (said: readonly Remark[]): Progress => {
    const unsaid = news.filter((remark) => !said.includes(remark));
    return progressAfter(discussion.latestReview?.note ?? {}, change, tasks, unsaid);
  };
  const post = (onLines: boolean): Promise<Review> => {
    const { comments, said, bodyWith } = writeReview(news, context.redact, { onLines, takesReplies: pullRequest.own });
    return context.forge.reviews(number).post({ commit: change.head, body: bodyWith(progressWith(said)), comments });
  };
  try {
    if (news.length === 0) {
      const wasPaid = tasks.some(({ report }) => report.result.usage.requests > 0);
      if (wasPaid) await rememberSilently(context, discussion, progressWith([]));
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

/** What has findings that are still `unsaid` has to be judged again. */
function progressAfter(earlier: Progress, change: Change, tasks: readonly TaskReview[], unsaid: Remark[]): Progress {
  const reviewed = { ...earlier.reviewed };
  const files = [...(earlier.finished ?? [])];
  for (const { instance, isComplete, finished } of tasks) {
    const owed = unsaid.filter(({ found }) => found.some(({ task }) => task === instance)).map(({ path }) => path);
    if (isComplete && owed.length === 0) reviewed[reviewKey(instance)] = change.head;
    else files.push(...finished.filter((path) => !owed.includes(path)).map((path) => fileKey(instance, change, path)));
  }
  return { reviewed, finished: files.slice(-MOST_FINISHED_FILES) };
}

/** A push with nothing wrong in it notifies nobody, yet should not be paid for again. */
async function rememberSilently(
  { forge }: ForgeContext,
  { latestReview, comments }: Discussion,
  progress: Progress,
): Promise<void> {
  if (!latestReview) return;
  const body = withNote(latestReview.body, { ...latestReview.note, ...progress });
  await forge.reviews(comments.pullRequest.number).edit(latestReview, body);
}
