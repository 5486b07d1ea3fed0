import { z } from "zod";
import { isRefusal } from "./explain-failure.js";
import type { Api } from "./rest-client.js";

export type PullRequest = {
  number: number;
  url: string;
  state: "open" | "merged" | "closed";
  title: string;
  body: string;
  head: string;
  /** As the forge reports it. For one that has ended, `refs/pull/<number>/head` is more exact. */
  headCommit?: string;
  base: string;
  /** The head is a branch of this repository, not of a fork. */
  own: boolean;
  author: string;
};

/** A deleted account has no user. */
export const authorSchema = z
  .object({ login: z.string() })
  .nullish()
  .transform((user) => user?.login ?? "ghost");

const branchSchema = z.object({
  ref: z.string(),
  sha: z
    .string()
    .regex(/^[0-9a-f]{40,64}$/)
    .optional()
    .catch(undefined),
  label: z.string().nullish(),
  repo: z.object({ full_name: z.string().optional() }).nullish(),
});

export const pullSchema = z.object({
  number: z.number(),
  html_url: z.string(),
  state: z.string(),
  merged: z.boolean().nullish(),
  merged_at: z.string().nullish(),
  draft: z.boolean().nullish(),
  title: z.string(),
  body: z.string().nullish(),
  head: branchSchema,
  base: branchSchema,
  user: authorSchema,
});

/** A pull request as the forge's API gives it. */
export type Pull = z.infer<typeof pullSchema>;

/** Whether a search can stop, given the matches so far and the number of pages read. */
type Enough = (found: Pull[], pages: number) => boolean | Promise<boolean>;

/** Whether a pull request with another head or base is wanted too. With another head, only recent ones are sure to be seen. */
export type AlsoCounts = (pullRequest: PullRequest) => boolean | Promise<boolean>;

const RECENT_PAGES = 3;
const PAGES_BEFORE_SHORTCUT = 2;

export function toPullRequest(pull: Pull, repository: string): PullRequest {
  return {
    number: pull.number,
    url: pull.html_url,
    state: stateOf(pull),
    title: pull.title,
    body: pull.body ?? "",
    head: headOf(pull),
    headCommit: pull.head.sha,
    base: pull.base.ref,
    own: isOwn(pull, repository),
    author: pull.user,
  };
}

function stateOf(pull: Pull): PullRequest["state"] {
  if (isOpen(pull)) return "open";
  return pull.merged_at || pull.merged ? "merged" : "closed";
}

/** Once a branch is deleted, Gitea keeps its name in the label alone. */
function headOf({ head }: Pull): string {
  return head.ref.startsWith("refs/pull/") ? (head.label ?? "").replace(/^.*:/, "") : head.ref;
}

function isOwn(pull: Pull, repository: string): boolean {
  // A deleted fork leaves no repository, and a pull request pushed straight to Gitea's refs/for/ has no branch.
  if (pull.head.repo === null || headOf(pull) === "") return false;
  // The forge's name for the repository is the current one, even after a rename.
  const ours = (pull.base.repo?.full_name ?? repository).toLowerCase();
  if (pull.head.repo?.full_name) return pull.head.repo.full_name.toLowerCase() === ours;
  const label = pull.head.label?.toLowerCase() ?? "";
  return !label.includes(":") || label.split(":")[0] === ours.split("/")[0];
}

/** The open pull request from `head` into `base`, or else the one with the highest number. */
export async function findLatest(
  api: Api,
  head: string,
  base: string,
  alsoCounts?: AlsoCounts,
): Promise<Pull | undefined> {
  const { repository } = api.address;
  const isExact = (pull: Pull): boolean => headOf(pull) === head && pull.base.ref === base;

  async function search(query: Record<string, string>, enough: Enough): Promise<Pull | undefined> {
    const found: Pull[] = [];
    const call = { doing: `list the pull requests of ${repository}`, path: "/pulls", query, answer: pullSchema };
    let pages = 0;
    for await (const page of api.pages(call, (pull) => pull.number)) {
      // No forge is trusted to have applied the filters.
      for (const pull of page.filter((each) => isOwn(each, repository))) {
        if (isExact(pull) || (await alsoCounts?.(toPullRequest(pull, repository)))) found.push(pull);
      }
      if (await enough(found, ++pages)) break;
    }
    return found.filter(isOpen).find(isExact) ?? found.find(isOpen) ?? found.sort((a, b) => b.number - a.number)[0];
  }

  if (await api.isGitea()) {
    // Gitea has no filter for the head, but lists the newest first. Open ones go first, so that one which closes
    // between the two listings is still seen.
    return (
      (await search({ state: "open" }, (found) => found.some((pull) => headOf(pull) === head))) ??
      search(
        { state: "closed" },
        (found, pages) => found.length > 0 || (pages === PAGES_BEFORE_SHORTCUT && giteaNeverHadOne(api, head, base)),
      )
    );
  }
  const owner = repository.split("/")[0];
  return (
    (await search({ state: "all", head: `${owner}:${head}` }, (found) => found.some(isOpen))) ??
    // GitHub does not promise that the filter matches a deleted branch, and it misses when the owner was renamed.
    search({ state: "all", base, sort: "updated", direction: "desc" }, (_found, pages) => pages === RECENT_PAGES)
  );
}

function isOpen(pull: Pull): boolean {
  return pull.state === "open";
}

/** Saves reading every closed pull request. This route gives any one that matches, so only its "no" is of use. */
async function giteaNeverHadOne(api: Api, head: string, base: string): Promise<boolean> {
  const path = `/pulls/${encodeURIComponent(base)}/${encodeURIComponent(head)}`;
  try {
    await api.send({ doing: `look for a pull request from ${head}`, path, answer: z.unknown() });
    return false;
  } catch (error) {
    // Older versions lack the route, and say so in plain text.
    if (isRefusal(error, 404)) return error.failure.fromApi;
    throw error;
  }
}
