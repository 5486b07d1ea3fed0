import type { Access, Comment, PullRequest } from "../../github/forge.js";
import { linkTarget, prose } from "../../report/escape.js";
import { marker } from "../../report/pull-request-body.js";
import { answerComment, replyTo } from "../../review/answer-comment.js";
import { parseCommands, type Typed } from "../../review/parse-comment.js";
import { MutableWorld, type Step, type World } from "../../state/world.js";
import type { BranchNames } from "../branch/branch-names.js";
import type { Start } from "../branch/find-start.js";
import type { ForgeContext } from "../forge-context.js";

const UNTOLD = `${marker("untold")}
A command was not carried out, because the forge will not tell this workflow's token who has write access. List the people who may give commands in the \`maintainers\` input, or use a token of a repository administrator.
`;

/** The comments on a pull request. Queued workflow runs get dropped, so every run reads them all. */
export class Comments {
  private untold = false;

  private constructor(
    private readonly site: ForgeContext,
    private readonly pullRequest: PullRequest,
    private readonly comments: Comment[],
  ) {}

  static async read(site: ForgeContext, pullRequest: PullRequest): Promise<Comments> {
    return new Comments(site, pullRequest, await site.forge.comments(pullRequest.number));
  }

  /** The comments that hold commands of someone with write access, oldest first. */
  private async commands(
    handled: Readonly<Record<string, string>> = {},
  ): Promise<{ comment: Comment; commands: Typed[] }[]> {
    const found = [];
    for (const comment of this.comments.filter(({ id }) => handled[id] === undefined)) {
      const commands = parseCommands(comment.body);
      if (commands.length === 0) continue;
      const access = await this.accessOf(comment.author);
      if (access === "write") found.push({ comment, commands });
      // With a list of maintainers, whoever is not on it is simply not one.
      this.untold ||= access === "untold" && this.site.maintainers.length === 0;
    }
    return found;
  }

  private async accessOf(login: string): Promise<Access> {
    const listed = this.site.maintainers.some((name) => name.replace(/^@/, "").toLowerCase() === login.toLowerCase());
    return listed ? "write" : this.site.forge.access(login);
  }

  async hasCommands(): Promise<boolean> {
    return (await this.commands()).length > 0;
  }

  /** A step for each comment whose commands have not been carried out. */
  async unhandled(start: World, names: BranchNames, { tips, baseState, shown }: Start): Promise<Step[]> {
    const steps: Step[] = [];
    let world: MutableWorld | undefined;
    for (const { comment, commands } of await this.commands(start.memory.handled)) {
      world ??= new MutableWorld(start);
      const step = await answerComment(
        { site: this.site, names, pullRequest: this.pullRequest, base: tips.base, baseState, shown },
        world,
        comment,
        commands,
      );
      if (world.tryApply(step)) steps.push(step);
    }
    return steps;
  }

  /** Those of the handled comments that are on this pull request. */
  among(handled: Readonly<Record<string, string>> = {}): Record<string, string> {
    return Object.fromEntries(
      Object.entries(handled).filter(([id]) => this.comments.some((comment) => comment.id === id)),
    );
  }

  /** Posts each answer that is not there yet, so one that a dead run pushed but never posted is made up for. */
  async reply(handled: Readonly<Record<string, string>> = {}): Promise<number> {
    let posted = 0;
    for (const comment of this.comments) {
      const text = handled[comment.id];
      if (text && (await this.sayOnce(replyTo(comment, text)))) posted++;
    }
    if (this.untold) await this.sayOnce(UNTOLD);
    return posted;
  }

  /** Answers a command on a pull request that a newer one has replaced. */
  async redirect(commentId: string | undefined, url: string): Promise<void> {
    const found = (await this.commands()).find(({ comment }) => comment.id === commentId);
    const text = `Nothing was done, because [a newer pull request](${linkTarget(url)}) has replaced this one. Give the command there.`;
    if (found) await this.sayOnce(replyTo(found.comment, text));
  }

  /** Tells the author of a command that it has to wait. Its real answer follows when a later run carries it out. */
  async postpone(commentId: string | undefined, why: string): Promise<void> {
    const found = (await this.commands()).find(({ comment }) => comment.id === commentId);
    const text = `That is not done yet. ${prose(why)}\n\nThere is no need to repeat the command: the first run that can will carry it out.`;
    if (found && !(await this.hasSaid(replyTo(found.comment, ""))))
      await this.sayOnce(replyTo(found.comment, text, "waiting"));
  }

  /** Posts a comment unless one of ours with the same marker is there. */
  async sayOnce(body: string): Promise<boolean> {
    const text = this.site.redact(body);
    if (await this.hasSaid(text)) return false;
    return this.site.forge.comment(this.pullRequest.number, text);
  }

  /**
   * Anyone can type a marker, and no forge tells a workflow's token its own login. So a marker counts under a login
   * that a stranger cannot have, or above the very words that we would post.
   */
  private async hasSaid(text: string): Promise<boolean> {
    const [mark = ""] = text.split("\n", 1);
    for (const { author, body } of this.comments.filter(({ body }) => body.startsWith(mark))) {
      if (author === this.pullRequest.author || author.endsWith("[bot]") || body.trim() === text.trim()) return true;
      if ((await this.accessOf(author)) === "write") return true;
    }
    return false;
  }
}
