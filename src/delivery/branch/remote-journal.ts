import { UserError } from "../../core/errors.js";
import { hashData } from "../../core/hash.js";
import { commitChain } from "../../git/make-commits.js";
import { filesAt } from "../../git/read-history.js";
import { formatSteps, parseSteps } from "../../state/format/journal.js";
import type { Step } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";

const FILE = "journal.jsonl";
const ATTEMPTS = 8;

/** The journal of a published run, kept on a hidden ref: no branch, so no CI run and no notification. */
export class RemoteJournal {
  private saved: Step[] = [];
  private unsaved: Step[] = [];
  /** Our own steps, which another run's rewriting of the ref must not lose. */
  private readonly own: Step[] = [];
  private first: Step[] = [];
  private tip?: string;

  constructor(
    private readonly site: ForgeContext,
    private readonly ref: string,
  ) {}

  get steps(): Step[] {
    return [...this.first, ...this.saved, ...this.unsaved];
  }

  /** Whether this run has added anything. */
  get hasGrown(): boolean {
    return this.own.length > 0 || this.first.length > 0;
  }

  /** For what happened before every step that is here. */
  prepend(steps: Step[]): void {
    this.first = steps;
  }

  add(steps: readonly Step[]): void {
    for (const step of steps) {
      this.own.push(step);
      this.unsaved.push(step);
    }
  }

  /** Takes in what the ref holds now. */
  async follow(tip: string | undefined): Promise<void> {
    if (tip === this.tip) return;
    const { remote, store } = this.site;
    if (tip) await remote.exclusively(() => remote.fetch([tip]));
    const entry = tip && (await filesAt(store, tip, [FILE])).entry(FILE);
    this.saved = entry ? parseSteps(`the journal on ${this.ref}`, (await store.blobs.read(entry.id)).toString()) : [];
    const there = new Set(this.own.length > 0 ? this.saved.map(hashData) : []);
    this.unsaved = this.own.filter((step) => !there.has(hashData(step)));
    this.tip = tip;
  }

  /** With `always`, pushes even if there is nothing new, which proves that we can push. */
  async flush(always = false): Promise<void> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (!always && this.unsaved.length === 0) return;
      if (await this.replace(this.steps)) return;
      await this.follow((await this.site.remote.tips([this.ref])).get(this.ref));
    }
    throw new UserError(`Other runs keep pushing ${this.ref}. Give the workflow a concurrency group.`);
  }

  /** False if another run has pushed meanwhile. Its steps then stay, and ours that were delivered are merely stale. */
  async replace(steps: Step[]): Promise<boolean> {
    const { remote, store, author } = this.site;
    const taken = this.unsaved.length;
    // The same bytes in the same second would be the same commit, and git would not even try to push it.
    const message = `The steps that ai-tasks has not delivered yet\n\n${crypto.randomUUID()}\n`;
    const commit = await commitChain(
      store,
      undefined,
      [{ message, edits: [{ path: FILE, to: { content: formatSteps(steps) } }] }],
      author,
    );
    if (!(await remote.push(commit, this.ref, this.tip))) return false;
    [this.first, this.saved, this.unsaved, this.tip] = [[], steps, this.unsaved.slice(taken), commit];
    return true;
  }
}
