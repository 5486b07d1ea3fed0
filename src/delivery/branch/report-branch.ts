import pLimit from "p-limit";
import { messageOf, UserError } from "../../core/errors.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { defaultSettings } from "../../core/stored-settings.js";
import { ignoredAmong } from "../../git/checkout.js";
import { filesAt } from "../../git/read-history.js";
import { PushRefused } from "../../git/remote.js";
import type { PullRequest } from "../../github/find-pull-request.js";
import type { Address } from "../../instance/instance.js";
import type { ReviewContext } from "../../review/answer-comment.js";
import { answerComments } from "../../review/answer-comment.js";
import { compact } from "../../state/compact-journal.js";
import type { PastEdit } from "../../state/entry.js";
import { stateDirectories } from "../../state/format/in-git.js";
import { readEditHistories } from "../../state/format/read-state.js";
import { MAIN_STATE_FILES } from "../../state/format/state-files.js";
import type { Step } from "../../state/step.js";
import type { Delivery, Destination, StartingPoint } from "../destination.js";
import type { ForgeContext } from "../forge-context.js";
import { Comments } from "../pull-request/comments.js";
import { reportBlocked, updatePullRequest } from "../pull-request/update-pull-request.js";
import { BranchLocator } from "./branch-locator.js";
import type { BranchNames } from "./branch-names.js";
import { branchNamesFor, onBranch } from "./branch-names.js";
import { buildCommits } from "./build-commits.js";
import { journalLabel } from "./find-former-branch.js";
import type { Start } from "./find-start.js";
import { findStart } from "./find-start.js";
import type { PendingBranch } from "./pending-branch.js";
import { applyJournal, isWorthPushing, memoryToPush, withSteps } from "./pending-branch.js";
import { giveSameStart, samePullRequest } from "./read-remote-refs.js";
import { RemoteJournal } from "./remote-journal.js";

const SAVE_JOURNAL_EVERY = 3 * 60_000;
const MOST_TRIES = 6;
const MOST_TRIES_WHEN_REFUSED = 3;

/** The destination of a published run: one instance's report branch and its pull request. It checks nothing out. */
export class ReportBranch implements Destination {
  private readonly locator: BranchLocator;
  /** As the last reading found them. */
  private names: BranchNames;
  private journal: RemoteJournal;
  /** Keeps the timer from saving the journal while we deliver. */
  private readonly oneAtATime = pLimit(1);
  private readonly notes = new Set<string>();
  /** Steps that an earlier try has pushed. They are stale for the next try, but are still this run's work. */
  private pushed: Step[] = [];
  /** Kept, because working it out again is needless while the refs stay the same. */
  private lastStart?: Start;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly context: ForgeContext,
    private readonly address: Address,
    base: string,
    /** Default: those that the ledger holds. */
    private readonly settings?: StoredSettings,
    /** Default: the one that the address and the base give. */
    branch?: string,
  ) {
    const usual = branchNamesFor(address, base);
    this.names = branch ? onBranch(usual, branch) : usual;
    this.locator = new BranchLocator(context, this.names);
    this.journal = new RemoteJournal(context, this.names.journalRef, journalLabel(this.names));
  }

  /** The name of this branch, and of every report branch on origin. Undefined until they have been read. */
  get seen(): { own: string; onOrigin: string[] } | undefined {
    return this.lastStart && { own: this.names.branch, onOrigin: this.lastStart.refs.reportBranches };
  }

  /** Commands that still wait are carried out first, so that the run does not judge or fix against them. */
  async open(): Promise<StartingPoint> {
    const stateFiles = MAIN_STATE_FILES.map((name) => `${this.names.directory}/${name}`);
    const [ignored] = await ignoredAmong(this.context.store.checkout, stateFiles);
    if (ignored) {
      throw new UserError(
        `git ignores ${ignored}, but publishing commits the state. Remove that rule from .gitignore.`,
      );
    }
    const { start, world } = await this.readAndAnswer();
    return { world, commit: start.refs.base, baseState: start.baseState, blocked: start.blocked !== undefined };
  }

  async begin(): Promise<void> {
    await this.oneAtATime(() => this.journal.push({ evenIfUnchanged: true }));
    // A save that fails is tried again, at the latest by `deliver`, and that one reports.
    const save = (): Promise<void> => this.oneAtATime(() => this.journal.push()).catch(() => {});
    this.timer = setInterval(save, SAVE_JOURNAL_EVERY).unref();
  }

  async save(steps: Step[]): Promise<void> {
    this.journal.add(steps);
  }

  async otherTasksEdits(): Promise<PastEdit[]> {
    const files = this.lastStart?.world.files;
    if (!files) return [];
    const others = stateDirectories(files).filter((directory) => directory !== this.names.directory);
    return readEditHistories(others, async (path) => (files.entry(path) ? files.bytes(path) : undefined));
  }

  deliver(): Promise<Delivery> {
    this.close();
    return this.oneAtATime(async () => {
      return this.journal.keepSafeDuring(() =>
        this.retryLostRaces(async () => this.publish(await this.readAndAnswer())),
      );
    });
  }

  close(): void {
    clearInterval(this.timer);
  }

  /** Reads the branch, the base, the journal and the pull request as they are now. */
  async read(): Promise<PendingBranch> {
    const { names, refs } = await this.locator.locate();
    // Only the first reading can find that the journal is another, and nothing has been added by then.
    if (names.journalRef !== this.names.journalRef) {
      this.journal = new RemoteJournal(this.context, names.journalRef, journalLabel(names));
    }
    this.names = names;
    const { context, journal, settings } = this;
    const start =
      this.lastStart && giveSameStart(this.lastStart.refs, refs)
        ? { ...this.lastStart, refs }
        : await context.remote.exclusively(() => findStart(context, names, refs, settings));
    this.lastStart = start;
    await journal.follow(refs.journal);
    const comments = refs.pullRequest && (await Comments.read(context, refs.pullRequest));
    return { ...(await applyJournal(context, names, start, journal, settings)), comments };
  }

  /** Works out a step for each comment whose commands have not been carried out. */
  async answerCommands({ start, world, comments }: PendingBranch): Promise<Step[]> {
    if (!comments || start.blocked) return [];
    const { store, redact } = this.context;
    const review: ReviewContext = {
      // One whose merge was reverted counts as closed.
      pullRequest: start.closed ? { ...comments.pullRequest, state: "closed" } : comments.pullRequest,
      root: this.names.root,
      baseState: start.baseState,
      shownState: start.shownState,
      journal: this.journal.steps,
      filesOnBase: (paths) => filesAt(store, start.refs.base, paths),
      redact,
    };
    const unanswered = await comments.withCommands(world.memory.handled);
    if (unanswered.length > 0) await this.context.loadRules();
    return answerComments(review, world, unanswered);
  }

  /** Puts what reviewers did into the journal: the closing of the pull request, if any, and these answers. */
  addToJournal(pending: PendingBranch, answers: Step[]): PendingBranch {
    if (pending.carriedOver) this.journal.setClosingSteps(pending.carriedOver);
    this.journal.add(answers);
    return withSteps(pending, answers);
  }

  /** Pushes the branch if that is worth it, and brings the pull request up to date. Undefined on a lost race. */
  async publish(pending: PendingBranch): Promise<Delivery | undefined> {
    const { context, names } = this;
    const { start, world } = pending;
    const applied = [...this.pushed, ...pending.applied];
    const open = start.refs.pullRequest?.state === "open" ? start.refs.pullRequest : undefined;
    if (start.blocked) {
      const problems = [await reportBlocked(names, pending.comments, start.blocked)];
      return { world, applied, delivered: "nothing", pullRequest: linkTo(open), problems, notes: [] };
    }
    const settings = world.memory.settings ?? defaultSettings(this.address.name);
    const stored = isWorthPushing(pending)
      ? await this.pushBranch(pending, settings)
      : await this.pushOnlyJournal(pending);
    if (stored === "lost race") return undefined;
    const { opened, notes } = await updatePullRequest({
      ...pending,
      context,
      names,
      settings,
      pushed: stored === "updated",
      answered: this.journal.commentsAnsweredIn(applied),
    });
    return {
      world,
      applied,
      delivered: opened ? "opened" : stored,
      pullRequest: linkTo(opened ?? open),
      problems: [],
      notes: [...start.notes, ...this.notes, ...notes],
    };
  }

  /** A person or another run may push between our reading and our push. `tryOnce` then gives undefined, and runs again. */
  async retryLostRaces(tryOnce: () => Promise<Delivery | undefined>): Promise<Delivery> {
    for (let tries = 1; tries <= MOST_TRIES; tries++) {
      try {
        const delivery = await tryOnce();
        if (delivery) return delivery;
      } catch (error) {
        const mayPass = error instanceof PushRefused && error.worthRetrying && tries < MOST_TRIES_WHEN_REFUSED;
        if (!mayPass) throw error;
      }
    }
    throw new UserError(
      `${this.names.branch} kept changing during the push. The work is saved, and the next run delivers it.`,
    );
  }

  /** The workflow that answers a comment can be dropped from the queue, so every run answers those that are left. */
  private async readAndAnswer(): Promise<PendingBranch> {
    const pending = await this.read();
    return this.addToJournal(pending, await this.answerCommands(pending));
  }

  private async pushBranch(pending: PendingBranch, settings: StoredSettings): Promise<"updated" | "lost race"> {
    const { context, names, journal } = this;
    const { start, world, applied } = pending;
    const { pullRequest, branch } = start.refs;
    const toPush = { units: world.units, memory: memoryToPush(pending) };
    const built = await buildCommits(context, names, start, applied, toPush, settings);
    const { signIfWanted } = await import("./sign-commits.js");
    const { head, notes } = await signIfWanted(context, names, start, built);
    for (const note of notes) this.notes.add(note);
    // A push to a branch whose pull request has just ended would be seen by nobody.
    if (!(await this.isStillLatest(pullRequest))) return "lost race";
    if (!(await context.remote.push(head, `refs/heads/${names.branch}`, branch))) return "lost race";
    this.pushed = [...this.pushed, ...applied];
    if (journal.steps.length > 0) await journal.replace([]).catch((error: unknown) => this.notes.add(messageOf(error)));
    // If it ended in the moment between, the next try takes these commits to a new one.
    return pullRequest?.state !== "open" || (await this.isStillLatest(pullRequest)) ? "updated" : "lost race";
  }

  /** Work that is no news to reviewers, such as judging clean units, waits in the journal for the next push. */
  private async pushOnlyJournal({ applied }: PendingBranch): Promise<"journal" | "nothing" | "lost race"> {
    if (!this.journal.hasGrown) return "nothing";
    return (await this.journal.replace(compact(applied))) ? "journal" : "lost race";
  }

  private async isStillLatest(pullRequest: PullRequest | undefined): Promise<boolean> {
    return samePullRequest(pullRequest, await this.locator.latestPullRequest());
  }
}

function linkTo(pullRequest: PullRequest | undefined): Delivery["pullRequest"] {
  return pullRequest && { number: pullRequest.number, url: pullRequest.url };
}
