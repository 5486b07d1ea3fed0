export type MergeMethod = "merge" | "squash" | "rebase";

export type SeenPullRequest = {
  number: number;
  state: "open" | "merged" | "closed";
  title: string;
  body: string;
  head: string;
  base: string;
  url: string;
  labels: string[];
  draft: boolean;
};

export type LineComment = {
  path: string;
  line: number;
  body: string;
  /** Default: `new`. */
  side?: "old" | "new";
  /** Leaves the review unsubmitted. */
  pending?: boolean;
};

/** A repository on a forge, as the people around it see and change it. */
export interface HostedRepository {
  /** For `git clone`. It has no credentials. */
  remoteUrl: string;
  /** For a person's own clones and pushes. */
  authUrl: string;
  /** The token is that of `BOT`, who may ask about other people's access. */
  env: {
    AI_TASKS_GITHUB_TOKEN: string;
    GITHUB_API_URL: string;
    GITHUB_SERVER_URL: string;
    GITHUB_REPOSITORY: string;
  };
  /** Another bot's token. It can write, but is refused when it asks about anyone else's access. */
  writeOnlyToken: string;
  /** Oldest first. */
  pullRequests(): Promise<SeenPullRequest[]>;
  /** Throws on a conflict. */
  merge(number: number, method: MergeMethod, options?: { deleteBranch?: boolean }): Promise<void>;
  close(number: number, options?: { deleteBranch?: boolean }): Promise<void>;
  /** Also changes the access of someone added before. */
  addUser(login: string, access: "write" | "read"): Promise<void>;
  addLabel(name: string): Promise<void>;
  comment(number: number, login: string, body: string): Promise<number>;
  commentOnLine(number: number, login: string, comment: LineComment): Promise<number>;
  /** Takes an id that `comment` gave. */
  editComment(id: number, body: string): Promise<void>;
  /** The conversation, oldest first, without the comments on lines. */
  comments(number: number): Promise<{ id: number; author: string; body: string }[]>;
  /** Who was asked for a review: logins, then teams. */
  reviewers(number: number): Promise<string[]>;
  /** A person's commit. A branch that does not exist starts from main. */
  push(branch: string, files: Record<string, string>): Promise<void>;
  /** Opens a pull request into main from a branch of this user's fork, and gives its number. */
  openFromFork(login: string, branch: string, files: Record<string, string>): Promise<number>;
  /** Waits until the pull requests reflect every push. The methods that depend on that call it themselves. */
  settle(): Promise<void>;
}

export interface TestForge<Repository extends HostedRepository = HostedRepository> {
  /** The default branch is main. */
  createRepository(files: Record<string, string>): Promise<Repository>;
  stop(): Promise<void>;
}

export const OWNER = "acme";
/** A team of `OWNER` that can be asked for reviews. */
export const TEAM = "writers";
export const BOT = "tasks-bot";
export const WRITE_ONLY_BOT = "write-only-bot";
