import { z } from "zod";
import { CommentThread } from "./comment-thread.js";
import { type Comment, listComments } from "./comments.js";
import type { CommitSigner } from "./commit-signer.js";
import { isRefusal } from "./explain-failure.js";
import { type AlsoCounts, findLatest, type PullRequest, pullSchema, toPullRequest } from "./find-pull-request.js";
import { listOpenPullRequests } from "./list-open-pull-requests.js";
import type { ForgeAddress } from "./locate-forge.js";
import {
  addLabelsAndReviewers,
  type Draft,
  type Extras,
  type Opened,
  openPullRequest,
  updatePullRequest,
} from "./open-pull-request.js";
import { Api, type Timing } from "./rest-client.js";
import { Reviews } from "./reviews.js";
import { fileLink } from "./web-links.js";

export type { Comment, PullRequest };

/** `untold` means that our token is not allowed to ask. */
export type Access = "write" | "none" | "untold";

const permissionSchema = z.object({ permission: z.string() });
const WRITING_PERMISSIONS = ["owner", "admin", "maintain", "write"];

/** One repository's pull requests, on GitHub, Gitea or Forgejo. What goes wrong is thrown as a `UserError`. */
export class Forge {
  private readonly api: Api;
  private readonly accessByLogin = new Map<string, Access>();
  private readonly threads = new Map<number, CommentThread>();
  private signer?: CommitSigner;

  constructor(
    readonly address: ForgeAddress,
    token: string,
    timing?: Timing,
  ) {
    this.api = new Api(address, token, timing);
  }

  /** The open one if there is one, else the one with the highest number, even if its branch is gone. Never a fork's. */
  async latestPullRequest(head: string, base: string, alsoCounts?: AlsoCounts): Promise<PullRequest | undefined> {
    const pull = await findLatest(this.api, head, base, alsoCounts);
    return pull && toPullRequest(pull, this.address.repository);
  }

  openPullRequests(base: string): Promise<PullRequest[]> {
    return listOpenPullRequests(this.api, base);
  }

  async pullRequest(number: number): Promise<PullRequest> {
    const call = { doing: `read pull request ${number}`, path: `/pulls/${number}`, answer: pullSchema };
    return toPullRequest(await this.api.send(call), this.address.repository);
  }

  /** Opens a pull request, or updates the one that is already open for these branches. */
  open(draft: Draft): Promise<Opened> {
    return openPullRequest(this.api, draft);
  }

  /** What the forge refuses gives a note. A fault that may pass is thrown. */
  addLabelsAndReviewers(number: number, extras: Extras): Promise<string[]> {
    return addLabelsAndReviewers(this.api, number, extras);
  }

  update(number: number, fields: { title?: string; body?: string }): Promise<void> {
    return updatePullRequest(this.api, number, fields);
  }

  /** Those on the pull request as a whole and those on its diff, oldest first. A review that is not yet submitted is left out. */
  comments(number: number): Promise<Comment[]> {
    return listComments(this.api, this.threadOf(number));
  }

  /** False where comments are locked. */
  comment(number: number, body: string): Promise<boolean> {
    return this.threadOf(number).post(body);
  }

  reviews(number: number): Reviews {
    return new Reviews(this.api, number);
  }

  async access(login: string): Promise<Access> {
    const key = login.toLowerCase();
    const access = this.accessByLogin.get(key) ?? (await this.askAccess(login));
    this.accessByLogin.set(key, access);
    return access;
  }

  /** Whether this is the user as which a job's own token posts on Gitea. Nobody can take that name there. */
  async isJobUser(login: string): Promise<boolean> {
    return login === "gitea-actions" && (await this.api.isGitea());
  }

  async fileUrl(branch: string, path: string, line?: number): Promise<string> {
    return fileLink(this.address, await this.api.isGitea(), branch, path, line);
  }

  /** Undefined for a forge that cannot sign commits for us. */
  async commitSigner(): Promise<CommitSigner | undefined> {
    if (await this.api.isGitea()) return undefined;
    const { CommitSigner } = await import("./commit-signer.js");
    this.signer ??= new CommitSigner(this.api);
    return this.signer;
  }

  private threadOf(number: number): CommentThread {
    const thread = this.threads.get(number) ?? new CommentThread(this.api, number);
    this.threads.set(number, thread);
    return thread;
  }

  private async askAccess(login: string): Promise<Access> {
    try {
      const { permission } = await this.api.send({
        doing: `ask whether ${login} has write access`,
        path: `/collaborators/${encodeURIComponent(login)}/permission`,
        answer: permissionSchema,
      });
      return WRITING_PERMISSIONS.includes(permission) ? "write" : "none";
    } catch (error) {
      if (isRefusal(error, 404)) return "none";
      if (isRefusal(error, 403)) return "untold";
      throw error;
    }
  }
}
