import pLimit from "p-limit";
import { z } from "zod";
import { isRefusal } from "./explain-failure.js";
import type { Api } from "./rest-client.js";

type Identity = { name: string; email: string; date?: string };

/** GitHub signs a commit only if it names neither an author nor a committer. */
export type CommitRequest = {
  message: string;
  tree: string;
  parents: string[];
  author?: Identity;
  committer?: Identity;
};

const commitId = z.string().regex(/^[0-9a-f]{40,64}$/);
const createdSchema = z.object({
  sha: commitId,
  tree: z.object({ sha: commitId }),
  verification: z.object({ verified: z.boolean(), reason: z.string() }),
});

export type CreatedCommit = z.infer<typeof createdSchema>;

const MINUTE_MS = 60_000;
/** GitHub allows 80 requests a minute that create something, and comments count too. */
const COMMITS_A_MINUTE = 70;

/** GitHub signs the commits that an App, or a job with its own token, makes through the API. Gitea does not. */
export class CommitSigner {
  private readonly oneAtATime = pLimit(1);
  private readonly sentAt: number[] = [];

  constructor(private readonly api: Api) {}

  /** By a ruleset. Only an administrator may ask about classic branch protection. */
  async isRequiredOn(branch: string): Promise<boolean> {
    const call = {
      doing: `read the rules of ${branch}`,
      path: `/rules/branches/${encodeURIComponent(branch)}`,
      answer: z.object({ type: z.string() }),
    };
    // A rule has no id, and the same one may come from several rulesets, so each counts as new.
    let count = 0;
    try {
      for await (const rules of this.api.pages(call, () => count++)) {
        if (rules.some(({ type }) => type === "required_signatures")) return true;
      }
    } catch (error) {
      // Older servers and some plans have no rulesets.
      if (!isRefusal(error, 403, 404)) throw error;
    }
    return false;
  }

  /** The forge must have the tree and the parents. No ref moves, so a request that is sent twice does no harm. */
  create(commit: CommitRequest): Promise<CreatedCommit> {
    return this.oneAtATime(async () => {
      const pause = (this.sentAt.at(-COMMITS_A_MINUTE) ?? 0) + MINUTE_MS - Date.now();
      if (pause > 0) await this.api.timing.wait(pause);
      this.sentAt.push(Date.now());
      return this.api.send({
        doing: "have GitHub sign a commit",
        method: "POST",
        path: "/git/commits",
        body: commit,
        answer: createdSchema,
      });
    });
  }
}
