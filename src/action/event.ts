import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import type { Env } from "../commands/options.js";

const payloadSchema = z.object({
  issue: z.object({ number: z.number(), pull_request: z.unknown().optional() }).nullish(),
  pull_request: z.object({ number: z.number() }).nullish(),
  comment: z.object({ id: z.number() }).nullish(),
});

/** What started the workflow. */
export type Trigger = { kind: "comment" | "pull request" | "other"; pullRequest?: number; commentId?: string };

export function readTrigger({ GITHUB_EVENT_NAME: name = "", GITHUB_EVENT_PATH: path }: Env): Trigger {
  const payload =
    path && existsSync(path) ? payloadSchema.safeParse(JSON.parse(readFileSync(path, "utf8"))).data : undefined;
  const pullRequest =
    payload?.pull_request?.number ?? (payload?.issue?.pull_request ? payload.issue.number : undefined);
  if (/^(issue_comment|pull_request_(comment|review.*))$/.test(name)) {
    const commentId = payload?.comment
      ? `${name === "issue_comment" ? "comment" : "line"}-${payload.comment.id}`
      : undefined;
    return { kind: "comment", pullRequest, commentId };
  }
  return { kind: /^(pull_request|merge_group)/.test(name) ? "pull request" : "other", pullRequest };
}
