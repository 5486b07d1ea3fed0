import MarkdownIt from "markdown-it";
import type { HostedRepository } from "./forge.js";
import { remoteGit } from "./hosted.js";
import { Repo, scratchFolder } from "./repo.js";

export type CommentOnLines = { body: string; line: number; firstLine?: number };

/** What a Markdown parser takes for a comment's suggestions. */
export function suggestionsIn(body: string): string[] {
  const fences = new MarkdownIt({ html: true }).parse(body, {}).filter(({ info }) => info === "suggestion");
  return fences.map(({ content }) => content);
}

/** A file once every suggestion is accepted. The new lines end as the ones that they replace do. */
export function accept(text: string, comments: readonly CommentOnLines[]): string {
  const lines: string[] = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  for (const { body, line, firstLine = line } of comments.toSorted((a, b) => b.line - a.line)) {
    const [suggestion] = suggestionsIn(body);
    if (suggestion === undefined) continue;
    const end = /\r?\n/.exec(lines.slice(firstLine - 1, line).join("") + text)?.[0] ?? "\n";
    const withEnds = suggestion.replaceAll("\n", end);
    const isOpenEnded = !lines[line - 1].endsWith("\n");
    lines.splice(firstLine - 1, line - firstLine + 1, isOpenEnded ? withEnds.replace(/\r?\n$/, "") : withEnds);
  }
  return lines.join("");
}

/** A shallow checkout of a pull request's head, with no credentials, and the event that goes with it. */
export async function checkOutPullRequest(
  hosted: HostedRepository,
  number: number,
  from = hosted.env.GITHUB_REPOSITORY,
) {
  await hosted.settle();
  const repo = new Repo(scratchFolder(), hosted.env);
  repo.git("init", "-q", "-b", "main");
  await remoteGit(repo, "fetch", "-q", "--depth=1", hosted.authUrl, `refs/pull/${number}/head:refs/remotes/pull`);
  repo.git("checkout", "-q", "--detach", "FETCH_HEAD");
  repo.git("remote", "add", "origin", hosted.remoteUrl);
  const head = { ref: "topic", sha: repo.git("rev-parse", "HEAD"), repo: { full_name: from } };
  const base = { ref: "main", repo: { full_name: hosted.env.GITHUB_REPOSITORY } };
  return { repo, payload: { action: "synchronize", pull_request: { number, head, base } } };
}
