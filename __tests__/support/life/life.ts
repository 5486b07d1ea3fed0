import { expect } from "vitest";
import { BRANCH } from "../hosted.js";
import type { Scene } from "../scene.js";
import { about } from "../spelling.js";
import type { Coverage } from "./coverage.js";
import type { Event, Interruption, Situation } from "./events.js";
import { type Command, Expectations } from "./expectations.js";
import { type Commit, type Finding, ForgeViewer, type View } from "./forge-view.js";
import { historyHasAny } from "./git-checks.js";
import { checkMerge } from "./merge-promise.js";
import { PAGES, wordsIn } from "./pages.js";
import { People } from "./people.js";
import { PromiseCheck, peopleConflictWithBase } from "./promises.js";
import { redoNote } from "./rewording-judge.js";
import { runProduct } from "./run-product.js";

type Comment = Command & { id: number; pullRequest: number };

/** Plays events on a repository, and checks the promises after each run of the product. */
export class Life {
  /** What has happened, for the message of a failure. Its lines of JSON are events, and can be played again. */
  readonly story: string[] = [];
  private readonly people: People;
  private readonly viewer: ForgeViewer;
  private readonly expected = new Expectations();
  private readonly rewrittenCommits: string[] = [];
  private readonly unanswered: Comment[] = [];
  private view: View;
  private isAfterNight = false;
  /** The last merge, with the base's commits before and after it, until it is reverted. */
  private lastMerge?: { number: number; from: string; to: string };
  /** A revert that only its message tells from deleting the state to start afresh. */
  private revertKnownByMessage?: string;

  constructor(
    private readonly scene: Scene,
    private readonly coverage: Coverage,
  ) {
    this.people = new People(scene.hosted);
    this.viewer = new ForgeViewer(scene);
  }

  situation(): Situation {
    const { view, expected, isAfterNight } = this;
    const isUnanswered = (typo: string) => this.unanswered.some(({ finding }) => finding.typo === typo);
    const answerable = expected.answerable(view).filter(({ typo }) => !isUnanswered(typo));
    const words = expected.startingWords(view);
    const hasChangedPage = PAGES.some((page) => words[page] !== (expected.judgedWords.get(page) ?? words[page]));
    return { view, answerable, hasChangedPage, isAfterNight, hasMerge: this.lastMerge !== undefined };
  }

  /** False if git refused the event, as it does a merge that conflicts. */
  async play(event: Event) {
    this.view ??= await this.viewer.look();
    this.story.push(JSON.stringify(event));
    const happened = await this.happen(event);
    if (!happened) this.story.pop();
    else if (!event.kind.startsWith("rename")) this.isAfterNight = event.kind === "night";
    return happened;
  }

  private async happen(event: Event): Promise<boolean> {
    const { people, expected, coverage, view } = this;
    const number = view.latest?.number as number;
    switch (event.kind) {
      case "night":
        await this.run({ meanwhile: event.meanwhile });
        return true;
      case "command":
        await this.comment(event, number);
        if (event.answeredAtOnce) await this.run({ respondOn: number });
        return true;
      case "edit":
        people.edit(event);
        expected.edited(event.page);
        coverage.happened(`${event.edit} on the ${event.on}`);
        break;
      case "update the branch":
        if (!people.updateBranch(event.method)) return false;
        expected.branchUpdated(view);
        coverage.happened(`update the branch by ${event.method}`);
        break;
      case "rewrite the base":
        people.rewriteBase({ keepMessage: view.base.id === this.revertKnownByMessage });
        this.rewrittenCommits.push(view.base.id);
        coverage.happened("rewrite the base");
        break;
      case "rename the base":
        people.renameBase();
        coverage.happened(event.kind);
        break;
      case "rename the target":
        people.renameTarget();
        coverage.happened(event.kind);
        break;
      case "revert the merge":
        if (!(await this.revertMerge())) return false;
        coverage.happened(event.kind);
        break;
      case "merge":
        if (!(await this.merge(number, event))) return false;
        expected.merged(view);
        coverage.happened(`merge by ${event.method}`);
        coverage.happened(`merge and ${event.deleteBranch ? "delete" : "keep"} the branch`);
        break;
      case "close":
        await this.scene.hosted.close(number, event);
        expected.closed(view);
        coverage.happened(`close and ${event.deleteBranch ? "delete" : "keep"} the branch`);
        break;
    }
    this.view = await this.viewer.look();
    if (event.kind === "edit") this.story.push(`  now ${wordsIn((this.view[event.on] as Commit).pages[event.page])}`);
    return true;
  }

  private async merge(number: number, { method, deleteBranch }: Extract<Event, { kind: "merge" }>) {
    if (!(await this.people.merge(number, method, deleteBranch))) return false;
    const [before, after] = [this.view, await this.viewer.look()];
    checkMerge(this.scene, this.viewer, { method, before, after }, this.coverage);
    this.lastMerge = { number, from: before.base.id, to: after.base.id };
    return true;
  }

  private async revertMerge() {
    const { lastMerge, view } = this;
    if (!lastMerge || !this.people.revert(lastMerge)) return false;
    this.lastMerge = undefined;
    this.viewer.reverted.add(lastMerge.number);
    const after = await this.viewer.look();
    if (looksLikeFreshStart(view.base, after.base)) this.revertKnownByMessage = after.base.id;
    if (view.latest?.number === lastMerge.number) this.expected.reverted(view, after);
    else if (!view.isOpen) this.expected.revertedAfterClosing(view, after);
    return true;
  }

  private async comment({ verb, typo, answeredAtOnce }: Extract<Event, { kind: "command" }>, pullRequest: number) {
    const finding = this.view.head?.findings.find((each) => each.typo === typo) as Finding;
    const text = { reject: "It is a name.", dismiss: "", redo: redoNote(typo) }[verb];
    const id = await this.scene.hosted.comment(pullRequest, "wanda", `/${verb} ${finding.id} ${text}`);
    this.unanswered.push({ verb, finding, id, pullRequest });
    this.coverage.happened(answeredAtOnce ? "a command answered at once" : "a command left for the next run");
  }

  /** A night, or the companion workflow on a pull request. */
  private async run({ respondOn, meanwhile }: { respondOn?: number; meanwhile?: Interruption }) {
    const { scene, expected } = this;
    const start = this.view;
    const duePages = [...expected.changedPages(start), ...expected.pagesWithConflictingFix(start)];
    let interruption: Interruption | undefined;
    let trouble = this.troubleWithBase();
    const interrupt = async () => {
      if (!meanwhile || !(await this.happen(meanwhile))) return;
      interruption = meanwhile;
      trouble = this.troubleWithBase();
      this.coverage.happened(`${meanwhile.kind} during a night`);
    };
    let interrupted: Promise<void> | undefined;
    scene.whileJudging(() => {
      interrupted = interrupt();
      return interrupted;
    });
    const requestsBefore = scene.model.requests.length;

    const problems = await runProduct(scene.hosted, scene.model.url, respondOn);
    // A check that fails in there would otherwise show only as a failed request to the model.
    await interrupted;

    const before = this.view;
    const after = await this.viewer.look();
    this.view = after;
    const judgings = scene.model.requests
      .slice(requestsBefore)
      .filter(({ turn }) => turn === 0)
      .map(about)
      .filter(({ phase }) => phase === "judge");
    this.story.push(describeRun(before, after, judgings));
    if (problems.length > 0) {
      if (!interruption) expect(judgings, "what a blocked run judged").toEqual([]);
      return this.checkBlocked(before, problems);
    }

    const overtaken = interruption !== undefined && interruption.kind !== "merge";
    const commandsMet = overtaken ? before : start;
    const commands = await this.takeAnswered(commandsMet);
    const isNight = respondOn === undefined;
    const run = { isNight, before, after, commandsMet, commands, duePages, judgings, overtaken, ...trouble };
    new PromiseCheck(run, expected, this.coverage).checkAll();
    expect(this.troubleWithBase(), "after a run").toEqual({ conflicted: false, onRewrittenBase: false });
  }

  private troubleWithBase() {
    const { isOpen, branch, base } = this.view;
    // Merging a pull request that still holds such a commit makes it the base's again, and so every branch's.
    const lostCommits = this.rewrittenCommits.filter((commit) => !historyHasAny(this.scene, base.id, [commit]));
    return {
      conflicted: isOpen && !this.scene.isMergeable(BRANCH, this.people.base),
      onRewrittenBase: isOpen && historyHasAny(this.scene, (branch as Commit).id, lostCommits),
    };
  }

  private async checkBlocked(before: View, problems: string[]) {
    const { expected, view } = this;
    expect(peopleConflictWithBase(before, expected.ancestor), `a person's conflict explains: ${problems}`).toBe(true);
    expect(problems).toHaveLength(1);
    expect(view, "the repository after a blocked run").toEqual(before);
    this.coverage.checked("a person's conflicting commit blocks the run");
    this.story.push("  blocked, so a person deletes the branch");
    this.people.deleteBranch();
    if (view.isOpen) expected.closed(view);
    this.view = await this.viewer.look();
  }

  /** Every run that is not blocked answers each command that waits, once. A reply links to its comment. */
  private async takeAnswered({ latest }: View) {
    const comments = this.unanswered.splice(0);
    for (const { id, pullRequest, verb } of comments) {
      const replies = (await this.scene.said(pullRequest)).filter((body) => body.includes(`#issuecomment-${id})`));
      expect(replies, `the replies to comment ${id}`).toHaveLength(1);
      this.coverage.happened(`${verb} when ${latest?.state}`);
      this.story.push(`  replied ${JSON.stringify(replies[0].split("\n").slice(3).join(" "))}`);
    }
    return comments;
  }
}

/** The state is gone, and there was no fix to undo, or one of them is still there. */
function looksLikeFreshStart(before: Commit, after: Commit) {
  const fixed = before.findings.filter(({ fixedAt }) => fixedAt);
  const undoesFixes = fixed.length > 0 && fixed.every(({ page, typo }) => after.pages[page].includes(typo));
  return Object.keys(after.baseline).length === 0 && !undoesFixes;
}

function describeRun(before: View, after: View, judgings: { unit: string }[]) {
  const judged = `  judged [${judgings.map(({ unit }) => unit).sort()}]; pull requests [${after.states}]`;
  if (!after.branch || after.branch.id === before.branch?.id) return `${judged}; no push`;
  const listed = after.branch.findings.map(({ typo, fixedAt }) => (fixedAt ? `${typo} (fixed)` : typo));
  const pages = Object.values(after.branch.pages).map(wordsIn);
  return `${judged}; pushed ${pages.join(" | ")}; lists [${listed}]`;
}
