import { UserError } from "../../core/errors.js";
import { hashData } from "../../core/hash.js";
import { commitChain } from "../../git/make-commits.js";
import { filesAt } from "../../git/read-history.js";
import { formatSteps, parseSteps } from "../../state/format/journal.js";
import type { Step } from "../../state/step.js";
import type { ForgeContext } from "../forge-context.js";

const FILE = "journal.jsonl";
const MOST_TRIES = 8;

/** The journal of a published run. It is kept on a ref that is no branch, so pushing it starts no CI and notifies nobody. */
export class RemoteJournal {
  /** The steps that take in a closed pull request, until they are pushed. They go before all others. */
  private closingSteps: Step[] = [];
  /** What the ref holds. */
  private pushed: Step[] = [];
  private unpushed: Step[] = [];
  /** All that this run has added, which must not be lost when another run rewrites the ref. */
  private readonly own: Step[] = [];
  private tip?: string;

  constructor(
    private readonly context: ForgeContext,
    private readonly ref: string,
    /** Says in its commits whose it is. */
    private readonly label: string,
  ) {}

  get steps(): Step[] {
    return [...this.closingSteps, ...this.stepsAfterClosing];
  }

  get stepsAfterClosing(): Step[] {
    return [...this.pushed, ...this.unpushed];
  }

  /** Whether this run has added anything. */
  get hasGrown(): boolean {
    return this.own.length > 0 || this.closingSteps.length > 0;
  }

  /** The comments that this run's steps among these answer. Another job's step for one may be equal, but is not ours. */
  commentsAnsweredIn(applied: readonly Step[]): Set<string> {
    const own = new Set(this.own);
    return new Set(applied.flatMap((step) => (step.comment && own.has(step) ? step.comment.id : [])));
  }

  setClosingSteps(steps: Step[]): void {
    this.closingSteps = steps;
  }

  add(steps: readonly Step[]): void {
    for (const step of steps) {
      this.own.push(step);
      this.unpushed.push(step);
    }
  }

  /** Takes in what the ref holds, now that it points to `tip`. */
  async follow(tip: string | undefined): Promise<void> {
    if (tip === this.tip) return;
    this.pushed = tip ? await this.fetchSteps(tip) : [];
    const onRef = new Set(this.own.length > 0 ? this.pushed.map(hashData) : []);
    this.unpushed = this.own.filter((step) => !onRef.has(hashData(step)));
    this.tip = tip;
  }

  /** Pushing an unchanged journal proves that we may push at all. */
  async push({ evenIfUnchanged = false } = {}): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      if (!evenIfUnchanged && this.unpushed.length === 0) return;
      if (await this.replace(this.steps)) return;
      await this.follow((await this.context.remote.tips([this.ref])).get(this.ref));
    }
    throw new UserError(`Other runs keep pushing ${this.ref}. Give the workflow a concurrency group.`);
  }

  /** The work is lost only if the forge takes neither the journal, before or after the delivery, nor the delivery. */
  async keepSafeDuring<T>(deliver: () => Promise<T>): Promise<T> {
    // First, because a runner that is being cancelled may not live to push the branch.
    const isSaved = await this.push().then(
      () => true,
      () => false,
    );
    try {
      return await deliver();
    } catch (error) {
      if (!isSaved) await this.push();
      throw error;
    }
  }

  /** False if another run has pushed meanwhile. Its steps then stay, and those of ours that are delivered are stale. */
  async replace(steps: Step[]): Promise<boolean> {
    const { remote, store, author } = this.context;
    // More steps may be added while we wait for the push.
    const included = this.unpushed.length;
    // The same bytes in the same second would be the same commit, and git would not even try to push it.
    const message = `The steps that ai-tasks has not delivered yet\n\n${this.label}\n${crypto.randomUUID()}\n`;
    const edits = [{ path: FILE, to: { content: formatSteps(steps) } }];
    const commit = await commitChain(store, undefined, [{ message, edits }], author);
    if (!(await remote.push(commit, this.ref, this.tip))) return false;
    this.closingSteps = [];
    this.pushed = steps;
    this.unpushed = this.unpushed.slice(included);
    this.tip = commit;
    return true;
  }

  private async fetchSteps(commit: string): Promise<Step[]> {
    const { remote, store } = this.context;
    await remote.exclusively(() => remote.fetch([commit]));
    const entry = (await filesAt(store, commit, [FILE])).entry(FILE);
    return entry ? parseSteps(`the journal on ${this.ref}`, (await store.blobs.read(entry.id)).toString()) : [];
  }
}
