import { z } from "zod";
import { messageOf, UserError } from "../core/errors.js";
import type { Redact } from "../core/redact.js";

/** What went wrong with one request. */
export type Failure = {
  /** `unsure`: the request may or may not have been carried out. After the other two, it was not. */
  kind: "refused" | "limited" | "unsure";
  /** Absent when no answer came. */
  status?: number;
  /** The forge's own words, on one line. */
  reason: string;
  /** Whether the forge's API wrote the answer, rather than a proxy or a router that has no such route. */
  fromApi: boolean;
  headers: Record<string, string>;
};

export class ForgeError extends UserError {
  constructor(
    message: string,
    readonly failure: Failure,
  ) {
    super(message);
  }
}

const LONGEST_QUOTE = 300;
const responseErrorSchema = z.object({
  response: z.object({ status: z.number(), headers: z.record(z.string(), z.string()), data: z.unknown() }),
});
const errorBodySchema = z.object({
  message: z.string(),
  errors: z.array(z.union([z.string(), z.record(z.string(), z.unknown())])).catch([]),
});

/** Reads what Octokit threw. The error itself is dropped, as it may quote the token. */
export function failureOf(error: unknown, redact: Redact): Failure {
  const tidy = (text: string): string =>
    redact(text)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .slice(0, LONGEST_QUOTE);
  const response = responseErrorSchema.safeParse(error).data?.response;
  if (!response) return { kind: "unsure", reason: tidy(messageOf(error)), fromApi: false, headers: {} };

  const { status, headers } = response;
  const body = errorBodySchema.safeParse(response.data).data;
  const details = body?.errors.map((one) => (typeof one === "string" ? one : (one.message ?? JSON.stringify(one))));
  const reason = tidy([body?.message, ...(details ?? [])].filter(Boolean).join(": "));
  return { kind: kindOf(status, headers, reason), status, reason, fromApi: body !== undefined, headers };
}

function kindOf(status: number, headers: Failure["headers"], reason: string): Failure["kind"] {
  const mentionsLimit =
    "retry-after" in headers || headers["x-ratelimit-remaining"] === "0" || /secondary rate/i.test(reason);
  if (status === 429 || (status === 403 && mentionsLimit)) return "limited";
  return status >= 500 || status === 408 ? "unsure" : "refused";
}

/** How long the forge wants us to wait, in milliseconds. */
export function rateLimitWait({ headers }: Failure, earlierTries: number): number {
  // The forge's clock sets the times in its headers, and ours may differ.
  const now = Date.parse(headers.date ?? "") || Date.now();
  const retryAfter = headers["retry-after"] ?? "";
  const untilRetry = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now;
  const untilReset = headers["x-ratelimit-remaining"] === "0" ? Number(headers["x-ratelimit-reset"]) * 1000 - now : NaN;
  return Math.max(1000, [untilRetry, untilReset].find(Number.isFinite) ?? 60_000 * 2 ** earlierTries);
}

export function isRefusal(error: unknown, ...statuses: number[]): error is ForgeError {
  return (
    error instanceof ForgeError && error.failure.kind === "refused" && statuses.includes(error.failure.status ?? 0)
  );
}

/** `doing` completes the sentence "Could not …". */
export function explain(failure: Failure, doing: string, apiUrl: string, repository: string): ForgeError {
  const { status, reason } = failure;
  const what = status ? `${apiUrl} answered ${status}` : `${apiUrl} did not answer`;
  const message = `Could not ${doing}: ${what}${reason ? ` (${reason})` : ""}. ${adviceFor(failure, repository)}`;
  return new ForgeError(message.trim(), failure);
}

function adviceFor(failure: Failure, repository: string): string {
  if (failure.kind === "limited") {
    const minutes = Math.ceil(rateLimitWait(failure, 0) / 60_000);
    return `The token has reached a rate limit. Run again in ${minutes} min or later.`;
  }
  if (failure.kind === "unsure") {
    return (failure.status ?? 0) >= 500
      ? "The forge is having trouble. Run again later."
      : "Check the network, and set GITHUB_API_URL if this is not the forge's API.";
  }
  switch (failure.status) {
    case 401:
      return (
        "The token is wrong or has expired: a GitHub App's token lasts one hour from when it was made. " +
        "Give a fresh one as the github-token input or in AI_TASKS_GITHUB_TOKEN."
      );
    case 403:
      return (
        "In a workflow, put `pull-requests: write` and `contents: write` under `permissions:`. " +
        `Any other token needs write access to the contents and pull requests of ${repository}.`
      );
    case 404:
      return (
        `Check that this exists in ${repository}, and that the token can see that repository. ` +
        "If the name or the address is wrong, set GITHUB_REPOSITORY or GITHUB_API_URL."
      );
    default:
      return "";
  }
}
