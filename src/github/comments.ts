import { z } from "zod";
import { type CommentThread, commentSchema, type Posted } from "./comment-thread.js";
import { isRefusal } from "./explain-failure.js";
import type { Api } from "./rest-client.js";

export type Comment = {
  /** Stable, and unique across both kinds of comment. */
  id: string;
  author: string;
  body: string;
  /** ISO 8601, in UTC. */
  createdAt: string;
  url: string;
  /** The id of the comment that began its thread on the diff. Only GitHub tells. */
  inReplyTo?: string;
  /** Only for a comment on the diff. */
  diffLine?: {
    path: string;
    /** Absent for a comment on a whole file. After later pushes it may be out of date; `text` is what was meant. */
    line?: number;
    /** The text of that line, from the diff hunk, without its sign. */
    text?: string;
    side: "old" | "new";
  };
};

const lineCommentSchema = commentSchema.extend({
  path: z.string(),
  diff_hunk: z.string().nullish(),
  pull_request_review_id: z.number().nullish(),
  in_reply_to_id: z.number().nullish(),
  subject_type: z.string().nullish(),
  side: z.string().nullish(),
  line: z.number().nullish(),
  original_line: z.number().nullish(),
  position: z.number().nullish(),
  original_position: z.number().nullish(),
});

const reviewSchema = z.object({ id: z.number(), state: z.string(), comments_count: z.number().optional() });

type PostedOnLine = z.infer<typeof lineCommentSchema>;

export async function listComments(api: Api, thread: CommentThread): Promise<Comment[]> {
  const { number } = thread;
  const general = await thread.read();
  const onLines = (await api.isGitea()) ? await giteaLineComments(api, number) : await gitHubLineComments(api, number);
  // Times are whole seconds, so ids settle the order within one.
  return [...general.map((posted) => toComment(posted)), ...onLines].sort(
    (a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt) || numericId(a) - numericId(b),
  );
}

async function gitHubLineComments(api: Api, number: number): Promise<Comment[]> {
  const all = await reviewListing(api, number, "comments", lineCommentSchema);
  // A person's token can see the review that they are still writing.
  const reviews = all.length > 0 ? await reviewListing(api, number, "reviews", reviewSchema) : [];
  const pending = reviews.filter((review) => review.state === "PENDING");
  return all
    .filter((posted) => !pending.some((review) => review.id === posted.pull_request_review_id))
    .map((posted) => {
      const line = posted.subject_type === "file" ? undefined : (posted.line ?? posted.original_line);
      const comment = toComment(posted, diffLineOf(posted, line, posted.side === "LEFT" ? "old" : "new"));
      return posted.in_reply_to_id ? { ...comment, inReplyTo: `line-${posted.in_reply_to_id}` } : comment;
    });
}

async function giteaLineComments(api: Api, number: number): Promise<Comment[]> {
  const comments: Comment[] = [];
  for (const review of await reviewListing(api, number, "reviews", reviewSchema)) {
    if (review.state === "PENDING" || review.comments_count === 0) continue;
    for (const posted of await reviewListing(api, number, `reviews/${review.id}/comments`, lineCommentSchema)) {
      // Gitea's positions are line numbers, and the one for the other side is 0.
      const line = posted.position || posted.original_position;
      comments.push(toComment(posted, diffLineOf(posted, line, posted.original_position ? "old" : "new")));
    }
  }
  return comments;
}

/** A server that has no reviews answers 404. */
async function reviewListing<T extends { id: number }>(
  api: Api,
  number: number,
  path: string,
  answer: z.ZodType<T>,
): Promise<T[]> {
  try {
    return await api.list({
      doing: `read the reviews of pull request ${number}`,
      path: `/pulls/${number}/${path}`,
      answer,
    });
  } catch (error) {
    if (isRefusal(error, 404)) return [];
    throw error;
  }
}

function diffLineOf(posted: PostedOnLine, line: number | null | undefined, side: "old" | "new"): Comment["diffLine"] {
  if (!line) return { path: posted.path, side };
  // Both forges end the hunk at the line that the comment is on.
  const last = posted.diff_hunk?.split(/\r?\n|\r$/).findLast((row) => /^[-+ ]/.test(row));
  return { path: posted.path, line, ...(last !== undefined && { text: last.slice(1) }), side };
}

function toComment(posted: Posted, diffLine?: Comment["diffLine"]): Comment {
  return {
    // GitHub numbers the two kinds separately.
    id: `${diffLine ? "line" : "comment"}-${posted.id}`,
    author: posted.user,
    body: posted.body ?? "",
    createdAt: posted.created_at.toISOString(),
    url: posted.html_url,
    ...(diffLine && { diffLine }),
  };
}

function numericId(comment: Comment): number {
  return Number(comment.id.split("-")[1]);
}
