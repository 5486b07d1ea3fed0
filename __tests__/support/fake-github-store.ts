import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BOT, type LineComment, type SeenPullRequest, WRITE_ONLY_BOT } from "./forge.js";
import { git } from "./forge-git.js";

type State = SeenPullRequest["state"];

export type StoredPull = Omit<SeenPullRequest, "state" | "url"> & {
  author: string;
  fork?: string;
  reviewers: string[];
};

export type StoredComment = {
  id: number;
  number: number;
  author: string;
  body: string;
  createdAt: string;
  updatedAt?: string;
};

/** What only GitHub knows of a comment on the diff. */
export type GitHubLineComment = LineComment & { firstLine?: number; review?: number; replyTo?: number };

export type StoredLineComment = StoredComment & GitHubLineComment & { hunk: string };

export type StoredReview = { id: number; number: number; author: string; body: string; createdAt: string };

// A pull request follows a push at once, with no request to the API between them. So its state is a file, for this
// hook to change. As on GitHub, one ends when its branch is deleted or has nothing that the base lacks.
const POST_RECEIVE = `#!/bin/sh
while read -r old new ref; do
  for file in pulls/*; do
    [ -f "$file" ] && read -r state head base <"$file" && [ "$state" = open ] || continue
    [ "$ref" = "$head" ] || [ "$ref" = "$base" ] || continue
    tip="refs/pull/\${file#pulls/}/head"
    case $new in
      *[!0]*)
        if [ "$ref" = "$head" ]; then git update-ref "$tip" "$new"; ending=closed; else ending=merged; fi
        git merge-base --is-ancestor "$tip" "$base" || continue ;;
      *) ending=closed ;;
    esac
    echo "$ending $head $base" >"$file"
  done
done
exit 0
`;

const CONFIG = `[receive]
hideRefs = refs/pull/
autogc = false
[http]
receivepack = true
[uploadpack]
allowAnySHA1InWant = true
allowFilter = true
`;

/** All that the fake GitHub knows about one repository. */
export class Store {
  readonly pulls: StoredPull[] = [];
  readonly comments: StoredComment[] = [];
  readonly lineComments: StoredLineComment[] = [];
  /** Those that were posted whole, through the API. */
  readonly reviews: StoredReview[] = [];
  /** The commits that GitHub has signed. */
  readonly verified = new Set<string>();
  readonly access = new Map([
    [BOT, "admin"],
    [WRITE_ONLY_BOT, "write"],
  ]);

  constructor(
    readonly folder: string,
    readonly slug: string,
    readonly webUrl: string,
  ) {
    for (const part of ["hooks", "pulls"]) mkdirSync(join(folder, part), { recursive: true });
    git(folder, "init", "-q", "--bare", "--template=", "--initial-branch=main");
    appendFileSync(join(folder, "config"), CONFIG);
    writeFileSync(join(folder, "hooks/post-receive"), POST_RECEIVE, { mode: 0o755 });
  }

  pull(number: number): StoredPull {
    const pull = this.pulls[number - 1];
    if (!pull) throw new Error(`${this.slug} has no pull request ${number}.`);
    return pull;
  }

  stateOf(pull: StoredPull): State {
    return readFileSync(join(this.folder, "pulls", String(pull.number)), "utf8").split(" ")[0] as State;
  }

  setState(pull: StoredPull, state: State): void {
    const head = pull.fork ? "fork" : `refs/heads/${pull.head}`;
    writeFileSync(join(this.folder, "pulls", String(pull.number)), `${state} ${head} refs/heads/${pull.base}\n`);
  }

  seen(pull: StoredPull): SeenPullRequest {
    const { number, title, body, head, base, draft } = pull;
    const url = `${this.webUrl}/pull/${number}`;
    return { number, state: this.stateOf(pull), title, body, head, base, url, labels: [...pull.labels], draft };
  }

  headOf({ number }: StoredPull): string | undefined {
    const file = join(this.folder, "refs/pull", String(number), "head");
    return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
  }

  branches(): string[] {
    return git(this.folder, "for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").split("\n");
  }

  /** Without a `tip` it has no commits, which is enough to fill a listing. */
  addPull(fields: Omit<StoredPull, "number" | "labels" | "reviewers">, tip?: string): StoredPull {
    const pull = { ...fields, number: this.pulls.length + 1, labels: [], reviewers: [] };
    this.pulls.push(pull);
    this.setState(pull, "open");
    if (tip) git(this.folder, "update-ref", `refs/pull/${pull.number}/head`, tip);
    return pull;
  }

  addComment(number: number, author: string, body: string): StoredComment {
    const comment = { ...this.stamp(number, author), id: this.comments.length + 1, body };
    this.comments.push(comment);
    return comment;
  }

  /** Numbered apart from the conversation, as on GitHub, so that ids of the two kinds collide. */
  addLineComment(number: number, author: string, comment: GitHubLineComment): number {
    const hunk = this.hunkUpTo(this.pull(number), comment);
    return this.lineComments.push({
      ...this.stamp(number, author),
      ...comment,
      id: this.lineComments.length + 1,
      hunk,
    });
  }

  /** A second for each comment keeps their order plain. */
  now(): string {
    return new Date(Date.UTC(2026, 0, 1, 0, 0, this.comments.length + this.lineComments.length)).toISOString();
  }

  private stamp(number: number, author: string) {
    if (!this.access.has(author)) this.access.set(author, "read");
    return {
      number: this.pull(number).number,
      author,
      createdAt: this.now(),
    };
  }

  private hunkUpTo(pull: StoredPull, { path, line, side }: LineComment): string {
    const diff = git(this.folder, "diff", "-U100000", `${pull.base}...refs/pull/${pull.number}/head`, "--", path);
    const rows = diff.slice(diff.indexOf("\n@@") + 1).split("\n");
    const onSide = rows.flatMap((row, index) =>
      [" ", side === "old" ? "-" : "+"].includes(row.charAt(0)) ? index : [],
    );
    const last = onSide[line - 1];
    if (last === undefined) throw new Error(`Line ${line} of ${path} is not in the diff.`);
    return rows.slice(0, last + 1).join("\n");
  }
}
