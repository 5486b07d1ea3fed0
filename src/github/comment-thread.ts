import { z } from "zod";
import { isRefusal } from "./explain-failure.js";
import { authorSchema } from "./find-pull-request.js";
import type { Api } from "./rest-client.js";

export const commentSchema = z.object({
  id: z.number(),
  user: authorSchema,
  body: z.string().nullish(),
  created_at: z.coerce.date().catch(new Date(0)),
  html_url: z.string().catch(""),
});

export type Posted = z.infer<typeof commentSchema>;

/** A comment may show up in a listing a little after one that was made later. */
const OVERLAP_MS = 10_000;

/** The comments on a pull request as a whole, as opposed to those on its diff. They are listed in full only once. */
export class CommentThread {
  private readonly known = new Map<number, Posted>();
  /** When the newest listed comment was made, by the forge's clock. Undefined before the first listing. */
  private newest?: number;

  constructor(
    private readonly api: Api,
    readonly number: number,
  ) {}

  /** Asks only for what was posted or edited since the last time. */
  async read(): Promise<Posted[]> {
    const listed = await this.api.list({
      doing: `read the comments on pull request ${this.number}`,
      path: `/issues/${this.number}/comments`,
      query: this.newest ? { since: inWholeSeconds(this.newest - OVERLAP_MS) } : undefined,
      answer: commentSchema,
    });
    this.newest ??= 0;
    for (const posted of listed) {
      this.known.set(posted.id, posted);
      this.newest = Math.max(this.newest, posted.created_at.getTime());
    }
    return [...this.known.values()];
  }

  /** False where comments are locked, which some repositories do to every pull request that ends. */
  async post(body: string): Promise<boolean> {
    if (this.newest === undefined) await this.read();
    // The same words may have been posted before, so only a new copy shows that a failed request went through.
    const earlier = new Set(this.known.keys());
    const isNewCopy = (posted: Posted): boolean => !earlier.has(posted.id) && posted.body?.trim() === body.trim();
    try {
      const posted = await this.api.send({
        doing: `comment on pull request ${this.number}`,
        method: "POST",
        path: `/issues/${this.number}/comments`,
        body: { body },
        answer: commentSchema,
        findIfDone: async () => (await this.read()).find(isNewCopy),
      });
      this.known.set(posted.id, posted);
      return true;
    } catch (error) {
      if (isRefusal(error, 403) && /\blocked\b/i.test(error.failure.reason)) return false;
      throw error;
    }
  }
}

function inWholeSeconds(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}
