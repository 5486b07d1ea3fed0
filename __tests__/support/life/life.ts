import { rmSync } from "node:fs";
import { expect } from "vitest";
import { BRANCH } from "../hosted.js";
import type { Scene } from "../scene.js";
import { about } from "../spelling.js";
import { look, type Side } from "./forge-view.js";
import { PAGES } from "./pages.js";
import { People } from "./people.js";
import { type Command, Promises } from "./promises.js";
import { invoke } from "./run-product.js";

/** Plays events on a repository, and checks the promises after each run of the product. */
export class Life {
  /** What has happened, for the message of a failure. */
  readonly story: string[] = [];
  private readonly people: People;
  private readonly promises = new Promises();
  private readonly sides = new Map<string, Side>();
  private waiting: Command[] = [];
  private peopleWroteOnBranch = false;

  constructor(private readonly scene: Scene) {
    this.people = new People(scene.hosted);
  }

  async play(event) {
    this.story.push(JSON.stringify(event));
    if (!(await this.happen(event))) this.story.pop();
  }

  end() {
    for (const folder of [this.people.clone.path, this.scene.hosted.folder]) rmSync(folder, { recursive: true });
  }

  private look() {
    return look(this.scene, this.sides);
  }

  private async happen(event): Promise<boolean> {
    const { people, promises, scene } = this;
    if (event.kind === "night") return this.run(undefined, event.meanwhile);
    const sight = await this.look();
    switch (event.kind) {
      case "edit the base":
      case "edit the branch": {
        const [where, page] = [
          event.kind === "edit the base" ? "base" : "branch",
          PAGES[event.page % PAGES.length],
        ] as const;
        const written =
          (where === "base" || sight.branch) &&
          people.edit(where === "base" ? "main" : BRANCH, page, event.edit, event.line);
        if (!written) return false;
        promises.edited(where, page, written, sight);
        this.peopleWroteOnBranch ||= where === "branch";
        this.story.push(`  ${page}: ${JSON.stringify(written)}`);
        return true;
      }
      case "update the branch":
        return Boolean(sight.open) && people.updateBranch(event.how);
      case "rewrite the base":
        people.rewriteBase();
        promises.rewroteBase();
        return true;
      case "command": {
        const listed = sight.head?.findings.filter(({ id }) => sight.latest?.body.includes(id)) ?? [];
        const finding = listed[event.finding % listed.length];
        if (!finding || !sight.latest) return false;
        const { number } = sight.latest;
        const comment = await scene.hosted.comment(
          number,
          "wanda",
          `/${event.verb} ${finding.id}${event.verb === "dismiss" ? "" : " Because."}`,
        );
        this.waiting.push({ ...finding, number, comment, verb: event.verb });
        this.story.push(`  about ${finding.typo}`);
        return event.answeredAtOnce ? this.run(number) : true;
      }
      case "merge":
        return sight.open !== undefined && people.merge(sight.open.number, event.method, event.deleteBranch);
      default:
        if (!sight.open) return false;
        await scene.hosted.close(sight.open.number, event);
        promises.closed(sight);
        return true;
    }
  }

  /** A night, or the companion workflow on a pull request. */
  private async run(respondOn?: number, meanwhile?: string) {
    const { scene, promises } = this;
    let before = await this.look();
    let raced = false;
    const wasMergeable = !before.open || scene.isMergeable();
    scene.whileJudging(async () => {
      raced = meanwhile !== undefined && (await this.happen({ kind: meanwhile, method: "squash", deleteBranch: true }));
      if (raced) before = await this.look();
    });
    const asked = scene.model.requests.length;
    const problems = await invoke(scene.hosted, scene.model.url, respondOn);
    const after = await this.look();
    const judgings = scene.model.requests
      .slice(asked)
      .filter(({ turn }) => turn === 0)
      .map(about)
      .filter(({ phase }) => phase === "judge");
    const shown = after.branch?.findings.map(({ typo, fixedAt }) => `${typo}${fixedAt ? " (fixed)" : ""}`);
    this.story.push(
      `  judged ${judgings.map(({ unit }) => unit)}; ${after.pullRequests.map(({ state }) => state)}; ${after.branch?.tip.slice(0, 7)} lists ${shown}`,
    );

    if (problems.length > 0) {
      expect(problems).toEqual([expect.stringContaining("conflicts with main")]);
      expect(this.peopleWroteOnBranch, "only a person's commit blocks").toBe(true);
      expect(after.branch?.tip, "a blocked branch").toBe(before.branch?.tip);
      this.story.push("  blocked, so a person deletes the branch");
      this.people.deleteBranch();
      if (after.open) promises.closed(after);
      promises.deletedBranch();
      this.peopleWroteOnBranch = false;
      return true;
    }
    promises.check({ before, after, wasMergeable, answered: await this.replies() });
    if (after.open) expect(scene.isMergeable(), "the pull request can be merged").toBe(true);
    if (!respondOn) promises.checkJudgings(judgings);
    if (raced) promises.raced();
    return true;
  }

  private async replies() {
    const answered = [];
    for (const command of this.waiting.splice(0)) {
      const replies = (await this.scene.said(command.number)).filter((body) =>
        body.includes(`#issuecomment-${command.comment})`),
      );
      expect(replies, `the answers to comment ${command.comment}`).toHaveLength(1);
      // Taking back a fix that is merged changes the base's own text, on a person's word.
      this.peopleWroteOnBranch ||= /took back[\s\S]*has ended/.test(replies[0]);
      answered.push({ ...command, reply: replies[0] });
      this.story.push(`  ${replies[0].split("\n").slice(3).join(" ")}`);
    }
    return answered;
  }
}
