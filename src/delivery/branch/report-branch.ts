import pLimit from "p-limit";
import { messageOf, UserError } from "../../core/errors.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { ignoredAmong } from "../../git/checkout.js";
import { PushRefused } from "../../git/remote.js";
import type { PullRequest } from "../../github/forge.js";
import type { Address } from "../../instance/instance.js";
import type { Memory, PastEdit } from "../../state/entry.js";
import { defaultSettings, stateDirectories, tracesIn } from "../../state/format/in-git.js";
import { compact } from "../../state/format/journal.js";
import type { Step } from "../../state/world.js";
import type { Delivery, Destination, StartingPoint } from "../destination.js";
import type { ForgeContext } from "../forge-context.js";
import { newSince } from "../pull-request/body-content.js";
import { tell, tellBlocked } from "../pull-request/update-pull-request.js";
import type { BranchNames } from "./branch-names.js";
import { branchNamesFor } from "./branch-names.js";
import { buildCommits } from "./build-commits.js";
import { isWorthPushing, type Standing, stand } from "./current-state.js";
import { findStart, type Start } from "./find-start.js";
import { RemoteJournal } from "./remote-journal.js";
import { readRemoteRefs, samePullRequest, sameStart } from "./remote-refs.js";

const SAVE_EVERY = 3 * 60_000;
const ATTEMPTS = 6;
const ATTEMPTS_WHEN_REFUSED = 3;

/** The report branch and its pull request as a place. */
export class ReportBranch implements Destination {
  private readonly names: BranchNames;
  private readonly journal: RemoteJournal;
  /** Keeps the timer's saving of the journal apart from delivering. */
  private readonly inTurn = pLimit(1);
  private readonly notes = new Set<string>();
  /** What an attempt has pushed is stale for the next, but is still this run's work. */
  private pushed: Step[] = [];
  private start?: Start;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly site: ForgeContext,
    private readonly address: Address,
    base: string,
    /** Default: those that the ledger holds. */
    private readonly settings?: StoredSettings,
  ) {
    this.names = branchNamesFor(address, base);
    this.journal = new RemoteJournal(site, this.names.journalRef);
  }

  async open(): Promise<StartingPoint> {
    const files = ["baseline.json", "open.json", "ledger.json", "report.md"].map(
      (name) => `${this.names.directory}/${name}`,
    );
    const [ignored] = await ignoredAmong(this.site.store.checkout, files);
    if (ignored)
      throw new UserError(
        `git ignores ${ignored}, but publishing commits the state. Remove that rule from .gitignore.`,
      );
    const { start, world } = await this.stand();
    const pending = start.continues ? newSince(world, start.baseState).length : 0;
    return { world, pending, blocked: start.blocked !== undefined };
  }

  async begin(): Promise<void> {
    await this.inTurn(() => this.journal.flush(true));
    // A save that fails is tried again, at the latest when delivering, and that one reports.
    this.timer = setInterval(() => this.inTurn(() => this.journal.flush()).catch(() => {}), SAVE_EVERY).unref();
  }

  async save(steps: Step[]): Promise<void> {
    this.journal.add(steps);
  }

  async otherTasksEdits(): Promise<PastEdit[]> {
    const files = this.start?.world.files;
    const others = files ? stateDirectories(files).filter((directory) => directory !== this.names.directory) : [];
    return tracesIn(others, async (path) => (files?.entry(path) ? files.bytes(path) : undefined));
  }

  deliver(): Promise<Delivery> {
    this.close();
    return this.inTurn(async () => {
      // First, because a runner that is being cancelled may not live to push the branch.
      await this.journal.flush();
      for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
        const delivery = await this.tryToDeliver(await this.stand()).catch((error: unknown) => {
          if (error instanceof PushRefused && error.worthRetrying && attempt < ATTEMPTS_WHEN_REFUSED) return undefined;
          throw error;
        });
        if (delivery) return delivery;
      }
      throw new UserError(
        `${this.names.branch} kept changing during the push. The work is saved, and the next run delivers it.`,
      );
    });
  }

  close(): void {
    clearInterval(this.timer);
  }

  private async stand(): Promise<Standing> {
    const { site, names, journal, settings } = this;
    const tips = await readRemoteRefs(site, names);
    this.start =
      this.start && sameStart(this.start.tips, tips)
        ? { ...this.start, tips }
        : await site.remote.exclusively(() => findStart(site, names, tips, settings));
    await journal.follow(tips.journal);
    return stand(site, names, this.start, journal, settings);
  }

  /** Undefined on a lost race. */
  private async tryToDeliver(standing: Standing): Promise<Delivery | undefined> {
    const { site, names } = this;
    const { start, world } = standing;
    const applied = [...this.pushed, ...standing.applied];
    const open = start.tips.pullRequest?.state === "open" ? start.tips.pullRequest : undefined;
    if (start.blocked) {
      const problems = [await tellBlocked(names, standing, start.blocked)];
      return { world, applied, delivered: "nothing", pullRequest: linkTo(open), problems, notes: [] };
    }
    const settings = world.memory.settings ?? defaultSettings(this.address.name);
    const stored = isWorthPushing(standing)
      ? await this.pushBranch(standing, settings)
      : await this.keepProgress(standing);
    if (!stored) return undefined;
    const { opened, notes } = await tell({ ...standing, site, names, settings, pushed: stored === "updated" });
    return {
      world,
      applied,
      delivered: opened ? "opened" : stored,
      pullRequest: linkTo(opened ?? open),
      problems: [],
      notes: [...start.notes, ...this.notes, ...notes],
    };
  }

  private async pushBranch(standing: Standing, settings: StoredSettings): Promise<"updated" | undefined> {
    const { site, names, journal } = this;
    const { start, world, applied } = standing;
    const { pullRequest, branch } = start.tips;
    const head = await buildCommits(
      site,
      names,
      start,
      applied,
      { units: world.units, memory: memoryToPush(standing) },
      settings,
    );
    // A push to a branch whose pull request has just ended would be seen by nobody.
    if (!(await this.isStillLatest(pullRequest))) return undefined;
    if (!(await site.remote.push(head, `refs/heads/${names.branch}`, branch))) return undefined;
    this.pushed = [...this.pushed, ...applied];
    if (journal.steps.length > 0) await journal.replace([]).catch((error: unknown) => this.notes.add(messageOf(error)));
    // If it ended in the moment between, the next attempt takes these commits to a new one.
    return pullRequest?.state !== "open" || (await this.isStillLatest(pullRequest)) ? "updated" : undefined;
  }

  /** A quiet night's work goes no further than the hidden ref. */
  private async keepProgress({ applied }: Standing): Promise<"journal" | "nothing" | undefined> {
    if (!this.journal.hasGrown) return "nothing";
    return (await this.journal.replace(compact(applied))) ? "journal" : undefined;
  }

  private async isStillLatest(pullRequest: PullRequest | undefined): Promise<boolean> {
    return samePullRequest(pullRequest, await this.site.forge.latestPullRequest(this.names.branch, this.names.base));
  }
}

function memoryToPush({ start, world, conversation }: Standing): Memory {
  const { base, pullRequest } = start.tips;
  const open = pullRequest?.state === "open";
  const listed = newSince(world, start.baseState).map(({ id }) => id);
  return {
    ...world.memory,
    base,
    accounted: pullRequest && !open ? pullRequest.number : world.memory.accounted,
    handled: conversation?.among(world.memory.handled),
    announced: [...new Set([...(open ? (world.memory.announced ?? []) : []), ...listed])].sort(),
  };
}

function linkTo(pullRequest: PullRequest | undefined): Delivery["pullRequest"] {
  return pullRequest && { number: pullRequest.number, url: pullRequest.url };
}
