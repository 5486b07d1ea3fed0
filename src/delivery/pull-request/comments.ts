import type { Comment } from "../../github/comments.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { Access } from "../../github/forge.js";
import { code, linkTarget, prose } from "../../report/escape.js";
import { marker } from "../../report/pull-request-body.js";
import type { CommandComment } from "../../review/answer-comment.js";
import { parseCommands } from "../../review/parse-comment.js";
import type { ForgeContext } from "../forge-context.js";

const ACCESS_UNKNOWN = `${marker("untold")}
A command was not carried out, because the forge will not tell this workflow's token who has write access. List the people who may give commands in the \`maintainers\` input, or use a token of a repository administrator.
`;

type Handled = Readonly<Record<string, string>>;

/** The comments on a pull request: which hold commands, who may give those, and our replies. */
export class Comments {
  private constructor(
    private readonly context: ForgeContext,
    readonly pullRequest: PullRequest,
    private readonly comments: Comment[],
  ) {}

  static async read(context: ForgeContext, pullRequest: PullRequest): Promise<Comments> {
    return new Comments(context, pullRequest, await context.forge.comments(pullRequest.number));
  }

  /** The comments that hold commands of someone with write access, oldest first, apart from those that are `handled`. */
  async withCommands(handled: Handled = {}): Promise<CommandComment[]> {
    return (await this.withCommandsOfAnyone(handled)).filter(({ access }) => access === "write");
  }

  /** The part of `handled` that is about this pull request's comments. */
  onlyThese(handled: Handled = {}): Record<string, string> {
    const ids = new Set(this.comments.map(({ id }) => id));
    return Object.fromEntries(Object.entries(handled).filter(([id]) => ids.has(id)));
  }

  /** Posts each reply that is not there yet, also one whose run died after its push. Gives their number. */
  async postReplies(handled: Handled = {}): Promise<number> {
    let posted = 0;
    for (const comment of this.comments) {
      const text = handled[comment.id];
      if (text && (await this.postOnce(replyTo(comment, text)))) posted++;
    }
    // With a list of maintainers, whoever is not on it is simply not one.
    const unanswered = this.context.maintainers.length === 0 ? await this.withCommandsOfAnyone(handled) : [];
    if (unanswered.some(({ access }) => access === "untold")) await this.postOnce(ACCESS_UNKNOWN);
    return posted;
  }

  /** Answers a command on a pull request that a newer one has replaced. */
  async redirect(commentId: string | undefined, url: string): Promise<void> {
    const comment = await this.commandWithId(commentId);
    const text = `Nothing was done, because [a newer pull request](${linkTarget(url)}) has replaced this one. Give the command there.`;
    if (comment) await this.postOnce(replyTo(comment, text));
  }

  /** Tells the author of a command that it has to wait. Its real reply follows when a later run carries it out. */
  async postpone(commentId: string | undefined, why: string): Promise<void> {
    const comment = await this.commandWithId(commentId);
    if (!comment || (await this.hasPosted(replyTo(comment, "")))) return;
    const text = `That is not done yet. ${prose(why)}\n\nThere is no need to repeat the command: the first run that can will carry it out.`;
    await this.postOnce(replyTo(comment, text, "waiting"));
  }

  /** Posts a comment, whose first line is its marker, unless one of ours with the same marker is there. */
  async postOnce(body: string): Promise<boolean> {
    const text = this.context.redact(body);
    if (await this.hasPosted(text)) return false;
    return this.context.forge.comment(this.pullRequest.number, text);
  }

  private async withCommandsOfAnyone(handled: Handled): Promise<(CommandComment & { access: Access })[]> {
    const found = [];
    for (const comment of this.comments.filter(({ id }) => handled[id] === undefined)) {
      const commands = parseCommands(comment.body);
      if (commands.length > 0) found.push({ comment, commands, access: await this.accessOf(comment.author) });
    }
    return found;
  }

  private async commandWithId(id: string | undefined): Promise<Comment | undefined> {
    return (await this.withCommands()).find(({ comment }) => comment.id === id)?.comment;
  }

  private async accessOf(login: string): Promise<Access> {
    const { maintainers, forge } = this.context;
    const isListed = maintainers.some((name) => name.replace(/^@/, "").toLowerCase() === login.toLowerCase());
    return isListed ? "write" : forge.access(login);
  }

  /**
   * A stranger could type our marker to keep us silent, and no forge tells a workflow's token its own login. So a comment
   * with the marker counts as ours only if its author is trusted, or if its whole text is what we would post.
   */
  private async hasPosted(text: string): Promise<boolean> {
    const [markerLine = ""] = text.split("\n", 1);
    for (const { author, body } of this.comments.filter(({ body }) => body.startsWith(markerLine))) {
      if (author === this.pullRequest.author || author.endsWith("[bot]") || body.trim() === text.trim()) return true;
      if ((await this.accessOf(author)) === "write") return true;
    }
    return false;
  }
}

export function replyTo(comment: Comment, text: string, kind = "reply"): string {
  const heading = `On [this comment](${linkTarget(comment.url)}) by ${code(comment.author)}:`;
  return `${marker(`${kind} ${comment.id}`)}\n${heading}\n\n${text}\n`;
}
