import type { StoredSettings, Trace } from "../core/entry.js";
import { messageOf, UserError } from "../core/errors.js";
import { hashData } from "../core/hash.js";
import type { Address } from "../core/instance.js";
import { plural } from "../core/text.js";
import { apply, findingsOf, type Step, type World } from "../core/world.js";
import { ignoredAmong } from "../git/checkout.js";
import { PushRefused } from "../git/remote.js";
import type { PullRequest } from "../github/forge.js";
import { marker, renderAnnouncement, renderBlocked, renderBody, renderClosed } from "../report/pull-request.js";
import { retire } from "../state/fixes.js";
import { compact } from "../state/journal.js";
import type { Delivery, Opened, Place } from "../state/place.js";
import { defaultSettings, stateDirectories, tracesIn } from "../state/stored.js";
import { carryOver, closedMark } from "./closed.js";
import { buildCommits } from "./commits.js";
import { Conversation } from "./conversation.js";
import { newSince, pageFor } from "./page.js";
import { SavedJournal } from "./saved-journal.js";
import { type Names, namesFor, type Site } from "./site.js";
import { findStart, readTips, type Start, type Tips } from "./start.js";

const SAVE_EVERY = 3 * 60_000;
const ATTEMPTS = 6;

/** The start point with the journal and reviewers' commands applied. */
type Standing = { start: Start; world: World; applied: Step[]; conversation?: Conversation };

/** The report branch and its pull request as a place. */
export class ReportBranch implements Place {
  private readonly names: Names;
  private readonly journal: SavedJournal;
  private start?: Start;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly site: Site,
    private readonly address: Address,
    base: string,
    /** Default: those that the ledger holds. */
    private readonly settings?: StoredSettings,
  ) {
    this.names = namesFor(address, base);
    this.journal = new SavedJournal(site, this.names.journalRef);
  }

  async open(): Promise<Opened> {
    const files = ["baseline.json", "open.json", "ledger.json", "report.md"].map(
      (name) => `${this.names.directory}/${name}`,
    );
    const [ignored] = await ignoredAmong(this.site.store.checkout, files);
    if (ignored)
      throw new UserError(
        `git ignores ${ignored}, but publishing commits the state. Remove that rule from .gitignore.`,
      );
    const { start, world } = await this.site.remote.exclusively(() => this.stand());
    const pending = start.continues ? newSince(world, start.baseState).length : 0;
    return { world, pending, blocked: start.blocked !== undefined };
  }

  async begin(): Promise<void> {
    const flush = (always: boolean): Promise<void> => this.site.remote.exclusively(() => this.journal.flush(always));
    await flush(true);
    // A save that fails is tried again, at the latest when delivering, and that one reports.
    this.timer = setInterval(() => flush(false).catch(() => {}), SAVE_EVERY).unref();
  }

  async save(steps: Step[]): Promise<void> {
    this.journal.add(steps);
  }

  async otherTraces(): Promise<Trace[]> {
    const files = this.start?.world.files;
    const others = files ? stateDirectories(files).filter((directory) => directory !== this.names.directory) : [];
    return tracesIn(others, async (path) => (files?.entry(path) ? files.bytes(path) : undefined));
  }

  deliver(): Promise<Delivery> {
    this.close();
    return this.site.remote.exclusively(async () => {
      // First, because a runner that is being cancelled may not live to push the branch.
      await this.journal.flush();
      for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
        const delivery = await this.tryToDeliver(await this.stand()).catch((error: unknown) => {
          if (error instanceof PushRefused && error.worthRetrying && attempt < 3) return undefined;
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
    const { site, names, journal } = this;
    const tips = await readTips(site, names);
    const start =
      this.start && sameTips(this.start.tips, tips)
        ? { ...this.start, tips }
        : await findStart(site, names, tips, this.settings);
    this.start = start;
    await journal.follow(tips.journal);
    const { pullRequest } = tips;
    const conversation = pullRequest && (await Conversation.read(site, pullRequest));
    if (start.blocked) return { start, world: start.world, applied: [], conversation };

    let { world, applied } = apply(start.world, journal.steps);
    if (start.readClosed && pullRequest && world.memory.handled?.[closedMark(pullRequest.number)] === undefined) {
      const closed = await start.readClosed();
      const handled = Object.entries(closed.head.memory.handled ?? {}).map(
        ([id, reply]): Step => ({ changes: [], needs: {}, units: [], comment: { id, reply } }),
      );
      journal.prepend([await carryOver(closed, start.world, journal.steps), ...handled]);
      ({ world, applied } = apply(start.world, journal.steps));
    }
    const settings = this.settings ?? world.memory.settings;
    world = retire(
      { files: world.files, units: world.units, memory: { ...world.memory, settings } },
      findingsOf(start.baseState),
    );
    const commands = (await conversation?.unhandled(world, names, start.baseState)) ?? [];
    journal.add(commands);
    return {
      start,
      world: retire(apply(world, commands).world, findingsOf(start.baseState)),
      applied: [...applied, ...commands],
      conversation,
    };
  }

  /** Undefined on a lost race. */
  private async tryToDeliver(standing: Standing): Promise<Delivery | undefined> {
    const { site, names, journal } = this;
    const { start, world, applied, conversation } = standing;
    const latest = start.tips.pullRequest;
    const open = latest?.state === "open" ? latest : undefined;
    const delivery: Delivery = {
      world,
      applied,
      delivered: "nothing",
      pullRequest: linkTo(open),
      problems: [],
      notes: [],
    };
    if (start.blocked) {
      await conversation?.sayOnce(
        renderBlocked(hashData([start.blocked, start.tips.branch]), names.base, names.branch, start.blocked),
      );
      const problem = `A person's commit on ${names.branch} conflicts with ${names.base} in ${start.blocked.join(", ")}. Nothing is judged or pushed until that is resolved.`;
      return { ...delivery, problems: [problem] };
    }

    const settings = world.memory.settings ?? defaultSettings(this.address.name);
    const answered = applied.some(({ comment, units }) => comment && units.length > 0);
    const news = applied.some(({ changes }) => changes.length > 0) || newSince(world, start.shown).length > 0;
    const push = news || (start.continues && (start.conflicted || answered));
    const told = new Set([
      ...(start.continues ? (world.memory.announced ?? []) : []),
      ...findingsOf(start.shown).map(({ id }) => id),
    ]);
    if (push) {
      const memory = {
        ...world.memory,
        base: start.tips.base,
        accounted: latest && !open ? latest.number : world.memory.accounted,
        handled: conversation?.among(world.memory.handled),
        announced: [
          ...new Set([
            ...(open ? (world.memory.announced ?? []) : []),
            ...newSince(world, start.baseState).map(({ id }) => id),
          ]),
        ].sort(),
      };
      const head = await buildCommits(site, names, start, applied, { units: world.units, memory }, settings);
      // A push to a branch whose pull request has just ended would be seen by nobody.
      if (!samePullRequest(latest, await site.forge.latestPullRequest(names.branch, names.base))) return undefined;
      if (!(await site.remote.push(head, `refs/heads/${names.branch}`, start.tips.branch))) return undefined;
      delivery.delivered = "updated";
      if (journal.steps.length > 0)
        await journal.replace([]).catch((error: unknown) => delivery.notes.push(messageOf(error)));
    } else if (journal.hasGrown) {
      if (!(await journal.replace(compact(applied)))) return undefined;
      delivery.delivered = "journal";
    }

    const page = await pageFor(site, names, settings, world, start.baseState);
    const body = site.redact(renderBody(page));
    if (open) {
      if (push ? open.body !== body : !open.body.includes(marker(`report ${page.stamp}`)))
        await site.forge.update(open.number, { body });
      const fresh = push ? page.findings.filter(({ id }) => !told.has(id)) : [];
      if (fresh.length > 0)
        await site.forge.comment(
          open.number,
          site.redact(renderAnnouncement(fresh, page, page.reportUrl, site.buildUrl)),
        );
    } else if (push || (start.continues && start.shown.memory.base !== undefined && page.findings.length > 0)) {
      const { title = settings.title, ...extras } = settings.pullRequest;
      const opened = await site.forge.open({ head: names.branch, base: names.base, title, body, ...extras });
      Object.assign(delivery, { delivered: "opened", pullRequest: linkTo(opened.pullRequest) });
      delivery.notes.push(...opened.notes);
    }

    const replies = (await conversation?.reply(world.memory.handled)) ?? 0;
    if (replies > 0) delivery.notes.push(`Answered ${plural(replies, "comment")}.`);
    const dismissed = [...world.units.values()].flatMap(
      ({ dismissals }) => dismissals?.filter(({ closed }) => closed === latest?.number) ?? [],
    );
    if (latest?.state === "closed" && dismissed.length > 0 && !push)
      await conversation?.sayOnce(renderClosed(dismissed.length));
    return delivery;
  }
}

function linkTo(pullRequest: PullRequest | undefined): Delivery["pullRequest"] {
  return pullRequest && { number: pullRequest.number, url: pullRequest.url };
}

function samePullRequest(a: PullRequest | undefined, b: PullRequest | undefined): boolean {
  return a?.number === b?.number && a?.state === b?.state;
}

function sameTips(a: Tips, b: Tips): boolean {
  return (
    a.base === b.base && a.branch === b.branch && a.head === b.head && samePullRequest(a.pullRequest, b.pullRequest)
  );
}
