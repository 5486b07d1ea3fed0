import { z } from "zod";
import { authorSchema } from "./find-pull-request.js";
import type { Api } from "./rest-client.js";

/** `createdAt` is ISO 8601, in UTC. */
export type Review = { id: number; author: string; body: string; url: string; createdAt?: string };

/** A comment on these lines of a file, as the pull request's head has it. */
export type LineComment = { path: string; first: number; last: number; body: string };

/** `commit` is the head that the lines are counted in. */
export type ReviewDraft = { commit: string; body: string; comments: LineComment[] };

const time = z.string().pipe(z.coerce.date()).optional().catch(undefined);

const postedSchema = z.object({
  id: z.number(),
  user: authorSchema,
  body: z.string().nullish(),
  html_url: z.string().catch(""),
  submitted_at: time,
  // In Gitea's timeline.
  created_at: time,
});

type Posted = z.infer<typeof postedSchema>;

/** The reviews of one pull request. Ours only comment: they neither approve nor block. */
export class Reviews {
  constructor(
    private readonly api: Api,
    private readonly number: number,
  ) {}

  /** Oldest first, without those that are not submitted yet. */
  async list(): Promise<Review[]> {
    return (await this.listPosted()).map(toReview);
  }

  /** Gitea has no comments on several lines, so there each stands on its last. */
  async post({ commit, body, comments }: ReviewDraft): Promise<Review> {
    const forForge = (await this.api.isGitea()) ? forGitea : forGitHub;
    const posted = await this.api.send({
      doing: `review pull request ${this.number}`,
      method: "POST",
      path: `/pulls/${this.number}/reviews`,
      body: { commit_id: commit, event: "COMMENT", body, comments: comments.map(forForge) },
      answer: postedSchema,
      findIfDone: async () => (await this.listPosted()).find((each) => each.body?.trim() === body.trim()),
    });
    return toReview(posted);
  }

  /** Takes a review that `list` gave. Nobody is notified. */
  async edit({ id }: Review, body: string): Promise<void> {
    const call = { doing: `edit a review of pull request ${this.number}`, body: { body }, answer: z.unknown() };
    if (await this.api.isGitea()) await this.api.send({ ...call, method: "PATCH", path: `/issues/comments/${id}` });
    else await this.api.send({ ...call, method: "PUT", path: `/pulls/${this.number}/reviews/${id}` });
  }

  private async listPosted(): Promise<Posted[]> {
    const { api, number } = this;
    const doing = `read the reviews of pull request ${number}`;
    if (await api.isGitea()) {
      // Gitea cannot edit a review, only the event that shows its text. With no page asked for, it gives all events.
      const answer = z.array(postedSchema.extend({ type: z.string() })).nullable();
      const events = await api.send({ doing, path: `/issues/${number}/timeline`, answer });
      return (events ?? []).filter(({ type }) => type === "review");
    }
    const answer = postedSchema.extend({ state: z.string() });
    const all = await api.list({ doing, path: `/pulls/${number}/reviews`, answer });
    return all.filter(({ state }) => state !== "PENDING");
  }
}

function forGitHub({ path, first, last, body }: LineComment): object {
  return { path, body, line: last, side: "RIGHT", ...(first < last && { start_line: first, start_side: "RIGHT" }) };
}

function forGitea({ path, last, body }: LineComment): object {
  return { path, body, new_position: last };
}

function toReview({ id, user, body, html_url, submitted_at, created_at }: Posted): Review {
  return { id, author: user, body: body ?? "", url: html_url, createdAt: (submitted_at ?? created_at)?.toISOString() };
}
