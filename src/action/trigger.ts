import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import type { Sides } from "../commands/check.js";
import type { Env } from "../core/env.js";

const commit = z
  .string()
  .regex(/^[0-9a-f]{40,64}$/)
  .optional()
  .catch(undefined);
const repo = z.object({ full_name: z.string() }).optional().catch(undefined);
const side = z.object({ sha: commit, ref: z.string().optional(), repo }).nullish();

const payloadSchema = z.object({
  issue: z.object({ number: z.number(), pull_request: z.unknown().optional() }).nullish(),
  pull_request: z.object({ number: z.number().optional(), head: side, base: side }).nullish(),
  merge_group: z.object({ head_sha: commit, base_sha: commit }).nullish(),
  comment: z.object({ id: z.number() }).nullish(),
});

/** What started the workflow. */
export type Trigger = {
  kind: "comment" | "pull request" | "other";
  pullRequest?: number;
  commentId?: string;
  sides: Sides;
};

export function readTrigger(env: Env): Trigger {
  const { GITHUB_EVENT_NAME: eventName = "", GITHUB_EVENT_PATH: path, GITHUB_BASE_REF } = env;
  const payload = path && existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  const { issue, pull_request: pull, merge_group: group, comment } = payloadSchema.safeParse(payload).data ?? {};
  const pullRequest = pull?.number ?? (issue?.pull_request ? issue.number : undefined);
  const sides = {
    head: pull?.head?.sha ?? group?.head_sha,
    base: pull?.base?.sha ?? group?.base_sha,
    baseBranch: pull?.base?.ref ?? (GITHUB_BASE_REF || undefined),
    isOwn: pull?.head?.repo !== undefined && pull.head.repo.full_name === pull.base?.repo?.full_name,
  };
  if (/^(issue_comment|pull_request_(comment|review.*))$/.test(eventName)) {
    // The same form as the id of a `Comment`.
    const prefix = eventName === "issue_comment" ? "comment" : "line";
    const commentId = comment ? `${prefix}-${comment.id}` : undefined;
    return { kind: "comment", pullRequest, commentId, sides };
  }
  return { kind: /^(pull_request|merge_group)/.test(eventName) ? "pull request" : "other", pullRequest, sides };
}
