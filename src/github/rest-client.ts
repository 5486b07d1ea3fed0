import { setTimeout as sleep } from "node:timers/promises";
import { getOctokit } from "@actions/github";
import pLimit from "p-limit";
import { z } from "zod";
import { UserError } from "../core/errors.js";
import { Secrets } from "../core/redact.js";
import { explain, type Failure, ForgeError, failureOf, rateLimitWait } from "./explain-failure.js";
import type { ForgeAddress } from "./locate-forge.js";

export type Timing = { timeoutMs: number; wait: (milliseconds: number) => Promise<void> };

export type Call<T> = {
  /** Completes the sentence "Could not …". */
  doing: string;
  method?: "GET" | "POST" | "PATCH" | "PUT";
  /** Below the repository, already encoded. */
  path: string;
  query?: Record<string, string>;
  body?: object;
  answer: z.ZodType<T>;
  /** For a request that must not happen twice. After a try with no clear answer, finds its result if it went through. */
  findIfDone?: () => Promise<T | undefined>;
};

type Answer<T> = { data: T; headers: Record<string, string | number | undefined> };

const TRIES = 4;
const LONGEST_TOTAL_WAIT_MS = 5 * 60_000;
const versionSchema = z.object({ version: z.string() });

/** Requests to one repository's REST API: bounded in time, repeated where that is safe, and with checked answers. */
export class Api {
  private readonly octokit: ReturnType<typeof getOctokit>;
  private readonly secrets = new Secrets();
  /** GitHub's secondary limits ask for one writing request at a time. */
  private readonly writes = pLimit(1);
  private knownUrl: string;
  /** Gitea redirects the old name of a renamed repository in a way that turns a POST into a GET. So we use the new. */
  private redirectedTo?: string;

  constructor(
    readonly address: ForgeAddress,
    token: string,
    readonly timing: Timing = { timeoutMs: 30_000, wait: sleep },
  ) {
    if (!/^[!-~]+$/.test(token.trim())) {
      const fault = token.trim() ? "has a space or another stray character in it" : "is missing";
      throw new UserError(`The forge's token ${fault}. Give it as the github-token input or in AI_TASKS_GITHUB_TOKEN.`);
    }
    this.secrets.add(token);
    this.octokit = getOctokit(token.trim(), { userAgent: "ai-tasks-action" });
    this.knownUrl = address.apiUrl;
  }

  /** True for Forgejo too, which has the same API. */
  async isGitea(): Promise<boolean> {
    return (await this.url()).endsWith("/api/v1");
  }

  async send<T>(call: Call<T>): Promise<T> {
    return (await this.sendToRepository(call)).data;
  }

  /** A listing, a page at a time. An item that newer ones pushed onto the next page comes only once. */
  async *pages<T>(call: Call<T>, keyOf: (item: T) => number): AsyncGenerator<T[]> {
    const seen = new Set<number>();
    for (let page = 1; ; page++) {
      // Pages are counted here, as the URLs in `Link` name the server's public host, which may not be the one we use.
      const query = { ...call.query, per_page: "100", limit: "100", page: String(page) };
      const { data, headers } = await this.sendToRepository({
        ...call,
        query,
        answer: z.array(call.answer),
        findIfDone: undefined,
      });
      const fresh = data.filter((item) => !seen.has(keyOf(item)));
      for (const item of fresh) seen.add(keyOf(item));
      yield fresh;
      // Some of Gitea's listings give a total and no `Link`, and some ignore `page`.
      const more = /rel="next"/.test(String(headers.link)) || seen.size < Number(headers["x-total-count"]);
      if (!more || (fresh.length === 0 && page > 1)) return;
    }
  }

  async list<T extends { id: number }>(call: Call<T>): Promise<T[]> {
    const items: T[] = [];
    for await (const page of this.pages(call, (item) => item.id)) items.push(...page);
    return items;
  }

  private async url(): Promise<string> {
    this.knownUrl ||= await this.discoverUrl();
    return this.knownUrl;
  }

  private async discoverUrl(): Promise<string> {
    const { serverUrl } = this.address;
    const call = { doing: "find the forge's API", path: "/api/v1/version", answer: z.unknown() };
    try {
      const { data } = await this.sendWithRetries(serverUrl, call);
      // GitHub Enterprise Server in private mode answers with its sign-in page.
      return `${serverUrl}/api/${versionSchema.safeParse(data).success ? "v1" : "v3"}`;
    } catch (error) {
      if (!(error instanceof ForgeError) || error.failure.kind !== "refused") throw error;
      // Gitea refuses a bad token even here.
      const { fromApi, status, headers } = error.failure;
      const isGitea = fromApi && status !== 404 && !headers["x-github-request-id"];
      return `${serverUrl}/api/${isGitea ? "v1" : "v3"}`;
    }
  }

  private async sendToRepository<T>(call: Call<T>): Promise<Answer<T>> {
    return this.sendWithRetries(await this.url(), {
      ...call,
      path: `/repos/${this.redirectedTo ?? this.address.repository}${call.path}`,
    });
  }

  private async sendWithRetries<T>(baseUrl: string, call: Call<T>): Promise<Answer<T>> {
    let waited = 0;
    for (let earlierTries = 0; ; earlierTries++) {
      const once = (): Promise<Answer<T> | Failure> => this.sendOnce(baseUrl, call);
      const result = await ((call.method ?? "GET") === "GET" ? once() : this.writes(once));
      if ("data" in result) return result;

      const pause = result.kind === "limited" ? rateLimitWait(result, earlierTries) : 1000 * 2 ** earlierTries;
      waited += pause;
      const triesAgain = result.kind !== "refused" && earlierTries + 1 < TRIES && waited <= LONGEST_TOTAL_WAIT_MS;
      if (triesAgain) await this.timing.wait(pause);
      const done = result.kind === "unsure" ? await call.findIfDone?.() : undefined;
      if (done !== undefined) return { data: done, headers: {} };
      if (!triesAgain) throw explain(result, call.doing, baseUrl, this.address.repository);
    }
  }

  private async sendOnce<T>(baseUrl: string, call: Call<T>): Promise<Answer<T> | Failure> {
    try {
      const { status, data, headers, url } = await this.octokit.request({
        baseUrl,
        method: call.method ?? "GET",
        url: call.query ? `${call.path}?${new URLSearchParams(call.query)}` : call.path,
        ...(call.body && { data: call.body }),
        request: { signal: AbortSignal.timeout(this.timing.timeoutMs) },
      });
      this.redirectedTo = /\/api\/v1\/repos\/([^/?]+\/[^/?]+)/.exec(url)?.[1] ?? this.redirectedTo;
      const parsed = call.answer.safeParse(data);
      if (parsed.success) return { data: parsed.data, headers };
      // Octokit passes off an answer that was cut short as an empty one, so this is worth another try.
      return { kind: "unsure", status, reason: "but not as a forge's API does", fromApi: false, headers: {} };
    } catch (error) {
      return failureOf(error, this.secrets.redact);
    }
  }
}
