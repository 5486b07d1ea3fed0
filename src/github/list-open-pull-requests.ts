import { type PullRequest, pullSchema, toPullRequest } from "./find-pull-request.js";
import type { Api } from "./rest-client.js";

/** Oldest first. */
export async function listOpenPullRequests(api: Api, base: string): Promise<PullRequest[]> {
  const { repository } = api.address;
  const query = { state: "open", [(await api.isGitea()) ? "base_branch" : "base"]: base };
  const call = { doing: `list the pull requests of ${repository}`, path: "/pulls", query, answer: pullSchema };
  const found: PullRequest[] = [];
  for await (const page of api.pages(call, (pull) => pull.number)) {
    found.push(...page.map((pull) => toPullRequest(pull, repository)));
  }
  // No forge is trusted to have applied the filters.
  return found.filter((each) => each.state === "open" && each.base === base).sort((a, b) => a.number - b.number);
}
