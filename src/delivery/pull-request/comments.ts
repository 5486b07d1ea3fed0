import { setTimeout as sleep } from "node:timers/promises";
import type { Comment } from "../../github/comments.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { Access } from "../../github/forge.js";
import { code, linkTarget, prose } from "../../report/escape.js";
import { isOurs, marker } from "../../report/pull-request-body.js";
import type { CommandComment } from "../../review/answer-comment.js";
import { parseCommands } from "../../review/parse-comment.js";
import type { ForgeContext } from "../forge-context.js";

const ACCESS_UNKNOWN = `${marker("untold")}
A command was not carried out, because the forge will not tell this workflow's token who has write access. List the people who may give commands in the \`maintainers\` input, or use a token of a repository administrator.
`;

/** A job that has just pushed posts its first comment well within this time, and each further one sooner. */
const QUIET_MS = 8000;
/** Keeps two jobs that both wait from going on at the same moment. */
const MOST_EXTRA_MS = 4000;

type Handled = Readonly<Record<string, string>>;
type Opener = "us" | "a contributor";

/** The comments on a pull request: which hold commands, who may give those, and our replies. */
export class Comments {
  private constructor(
    private readonly context: ForgeContext,
    readonly pullRequest: PullRequest,
    private comments: Comment[],
    private readonly openedBy: Opener,
  ) {}

  static async read(context: ForgeContext, pullRequest: PullRequest, openedBy: Opener = "us"): Promise<Comments> {
    return new Comments(context, pullRequest, await context.forge.comments(pullRequest.number), openedBy);
  }

  get all(): readonly Comment[] {
    return this.comments;
  }

  /** The comments that hold commands of someone with write access, oldest first, apart from those that are `handled`. */
  async withCommands(handled: Handled = {}): Promise<CommandComment[]> {
    const found: CommandComment[] = [];
    for (const { comment, commands, access } of await this.withCommandsOfAnyone(handled)) {
      if (access !== "write") continue;
      const [earlierReply] = await this.oursStartingWith(marker(`reply ${comment.id}`));
      found.push({ comment, commands, earlierReply });
    }
    return found;
  }

  /** The part of `handled` that is about this pull request's comments. */
  onlyThese(handled: Handled = {}): Record<string, string> {
    const ids = new Set(this.comments.map(({ id }) => id));
    return Object.fromEntries(Object.entries(handled).filter(([id]) => ids.has(id)));
  }

  /**
   * Posts each reply that is not there yet, also one whose run died after its push, and gives their number. `own` has
   * the ids of the comments that this job answered.
   */
  async postReplies(handled: Handled = {}, own: ReadonlySet<string> = new Set()): Promise<number> {
    let missing = await this.missingReplies(handled);
    if (missing.some(({ id }) => !own.has(id))) {
      await this.waitForOtherJobs();
      missing = await this.missingReplies(handled);
    }
    let posted = 0;
    for (const { reply } of missing) if (await this.postOnce(reply)) posted++;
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

  /** Call it before posting what another job owes. That job may have died, or may be about to post it. */
  async waitForOtherJobs(): Promise<void> {
    const countMarked = (): number => this.comments.filter(({ body }) => isOurs(body)).length;
    for (let before = -1; countMarked() > before; ) {
      before = countMarked();
      await sleep(QUIET_MS + Math.random() * MOST_EXTRA_MS);
      this.comments = await this.context.forge.comments(this.pullRequest.number);
    }
  }

  /** The texts of our comments that have this marker. */
  async oursStartingWith(markerLine: string): Promise<string[]> {
    const texts: string[] = [];
    for (const { author, body } of this.comments) {
      if (body.startsWith(markerLine) && (await this.isTrusted(author))) texts.push(body);
    }
    return texts;
  }

  private async missingReplies(handled: Handled): Promise<{ id: string; reply: string }[]> {
    const missing = [];
    for (const comment of this.comments) {
      const text = handled[comment.id];
      const reply = text && this.context.redact(replyTo(comment, text));
      if (reply && !(await this.hasPosted(reply))) missing.push({ id: comment.id, reply });
    }
    return missing;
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
      if (body.trim() === text.trim() || (await this.isTrusted(author))) return true;
    }
    return false;
  }

  /** Whether a marker that this user has posted counts as ours. */
  async isTrusted(login: string): Promise<boolean> {
    if (login.endsWith("[bot]") || (this.openedBy === "us" && login === this.pullRequest.author)) return true;
    if (await this.context.forge.isJobUser(login)) return true;
    return (await this.accessOf(login)) === "write";
  }
}

export function replyTo(comment: Comment, text: string, kind = "reply"): string {
  const heading = `On [this comment](${linkTarget(comment.url)}) by ${code(comment.author)}:`;
  return `${marker(`${kind} ${comment.id}`)}\n${heading}\n\n${text}\n`;
}
