import { GrowingWorld, type Step, type World } from "../core/world.js";
import type { Comment } from "../github/forge.js";
import { marker } from "../report/pull-request.js";
import { answerComment, replyTo, type Thread } from "./answer.js";
import { parseCommands } from "./comment-commands.js";
import type { Site } from "./site.js";

const UNTOLD =
  "Nothing was done, because the forge will not tell this workflow's token who has write access. List the people who may give commands in the `maintainers` input, or use a token of a repository administrator.";

export async function accessOf({ forge, maintainers }: Site, login: string): Promise<"write" | "none" | "untold"> {
  return maintainers.some((name) => name.replace(/^@/, "").toLowerCase() === login.toLowerCase())
    ? "write"
    : forge.access(login);
}

/** The comments on the latest pull request. Queued workflow runs get dropped, so every run reads them all. */
export class Conversation {
  private readonly untold: Comment[] = [];

  private constructor(
    private readonly thread: Thread,
    private readonly comments: Comment[],
  ) {}

  static async read(thread: Thread): Promise<Conversation> {
    return new Conversation(thread, await thread.site.forge.comments(thread.pullRequest.number));
  }

  /** A step for each comment whose commands have not been carried out, in order. */
  async unhandled(start: World): Promise<Step[]> {
    const steps: Step[] = [];
    let world: GrowingWorld | undefined;
    for (const comment of this.comments) {
      const commands = parseCommands(comment.body);
      if (commands.length === 0 || start.memory.handled?.[comment.id] !== undefined) continue;
      const access = await accessOf(this.thread.site, comment.author);
      if (access === "untold") this.untold.push(comment);
      if (access !== "write") continue;
      world ??= new GrowingWorld(start);
      const step = await answerComment(this.thread, world, comment, commands);
      if (world.take(step)) steps.push(step);
    }
    return steps;
  }

  /** Those of the handled comments that are on this pull request. */
  among(handled: Readonly<Record<string, string>> = {}): Record<string, string> {
    return Object.fromEntries(
      this.comments.flatMap(({ id }) => (handled[id] === undefined ? [] : [[id, handled[id]]])),
    );
  }

  /** Posts each answer that is not there yet, so one that a dead run pushed but never posted is made up for. */
  async reply(handled: Readonly<Record<string, string>> = {}): Promise<number> {
    let posted = 0;
    for (const comment of this.comments) {
      const text = handled[comment.id];
      if (text) posted += Number(await this.sayOnce(replyTo(comment, text)));
    }
    const [first] = this.untold;
    if (first && !this.comments.some(({ body }) => body.startsWith(marker("untold"))))
      await this.sayOnce(`${marker("untold")}\n${UNTOLD}\n`);
    return posted;
  }

  /** Posts a comment unless one with the same marker is there. */
  async sayOnce(body: string): Promise<boolean> {
    const [mark = ""] = body.split("\n", 1);
    const { site, pullRequest } = this.thread;
    if (this.comments.some((comment) => comment.body.startsWith(mark))) return false;
    await site.forge.comment(pullRequest.number, site.redact(body));
    return true;
  }
}
