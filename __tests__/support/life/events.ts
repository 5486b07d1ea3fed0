import fc from "fast-check";
import type { MergeMethod } from "../forge.js";
import type { Finding, View } from "./forge-view.js";
import { correctionsIn, PAGES, type Pages, typosIn } from "./pages.js";

export const EDITS = ["add a typo", "add a line", "mark a line", "correct a typo", "undo a correction"] as const;
export const VERBS = ["reject", "dismiss", "redo"] as const;
export const MERGE_METHODS = ["merge", "squash", "rebase"] as const;
export const UPDATE_METHODS = ["merge", "rebase"] as const;

export type Verb = (typeof VERBS)[number];

/** `position` picks the line or the word, among those that the page has. */
export type Edit = {
  kind: "edit";
  on: "base" | "branch";
  edit: (typeof EDITS)[number];
  page: string;
  position: number;
};
type Merge = { kind: "merge"; method: MergeMethod; deleteBranch: boolean };
type Close = { kind: "close"; deleteBranch: boolean };

/** What a person does while a night waits for the model. */
export type Interruption = Edit | Merge | Close;

export type Event =
  | Interruption
  | { kind: "night"; meanwhile?: Interruption }
  | { kind: "command"; verb: Verb; typo: string; answeredAtOnce: boolean }
  | { kind: "update the branch"; method: (typeof UPDATE_METHODS)[number] }
  | { kind: "rewrite the base" | "rename the base" | "rename the target" | "revert the merge" };

/** What decides which events can happen. */
export type Situation = {
  view: View;
  answerable: Finding[];
  hasChangedPage: boolean;
  isAfterNight: boolean;
  hasMerge: boolean;
};

/** Draws events from those that can happen at the time. The same seed and situations give the same events. */
export class RandomEvents {
  private readonly numbers: number[];
  private readonly spareNumbers: number[];

  constructor(seed: number) {
    this.numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 2000 });
    this.spareNumbers = this.numbers.splice(0, 500);
  }

  next({ view, answerable, hasChangedPage, isAfterNight }: Situation): Event {
    const { base, branch, isOpen } = view;
    const options: { weight: number; possible: boolean; make: () => Event }[] = [
      { weight: isAfterNight ? 1 : 9, possible: true, make: () => ({ kind: "night" }) },
      { weight: 3, possible: isOpen && hasChangedPage, make: () => this.interruptedNight() },
      { weight: isOpen ? 6 : 9, possible: true, make: () => this.edit("base", base.pages) },
      { weight: 4, possible: branch !== undefined, make: () => this.edit("branch", branch.pages) },
      { weight: 5, possible: answerable.length > 0, make: () => this.command(answerable) },
      { weight: 3, possible: isOpen, make: () => this.merge() },
      { weight: 2, possible: isOpen, make: () => this.close() },
      { weight: 2, possible: isOpen, make: () => ({ kind: "update the branch", method: this.pick(UPDATE_METHODS) }) },
      { weight: 1, possible: true, make: () => ({ kind: "rewrite the base" }) },
    ];
    const possible = options.filter((option) => option.possible);
    return this.pick(possible.flatMap((option) => Array(option.weight).fill(option))).make();
  }

  /** A rename changes nothing that decides the other events, so one may come between any two. */
  rename(): Event | undefined {
    const kinds = ["rename the base", "rename the target"] as const;
    const kind = kinds[(this.spareNumbers.pop() as number) % 30];
    return kind && { kind };
  }

  private interruptedNight(): Event {
    const push: Edit = {
      kind: "edit",
      on: "branch",
      edit: "add a line",
      page: this.pick(PAGES),
      position: this.draw(),
    };
    return { kind: "night", meanwhile: this.pick([this.merge(), this.close(), push]) };
  }

  private edit(on: Edit["on"], pages: Pages): Edit {
    const pagesWith = (find: (text: string) => string[]) => PAGES.filter((page) => find(pages[page]).length > 0);
    const pagesFor: Record<Edit["edit"], string[]> = {
      "add a typo": PAGES,
      "add a line": PAGES,
      "mark a line": PAGES,
      "correct a typo": pagesWith(typosIn),
      "undo a correction": pagesWith(correctionsIn),
    };
    // New typos are twice as likely, since all else needs findings.
    const edit = this.pick(["add a typo" as const, ...EDITS.filter((each) => pagesFor[each].length > 0)]);
    return { kind: "edit", on, edit, page: this.pick(pagesFor[edit]), position: this.draw() };
  }

  private command(answerable: Finding[]): Event {
    const { typo } = this.pick(answerable);
    return { kind: "command", verb: this.pick(VERBS), typo, answeredAtOnce: this.pick([true, false]) };
  }

  private merge(): Merge {
    return { kind: "merge", method: this.pick(MERGE_METHODS), deleteBranch: this.pick([true, false]) };
  }

  private close(): Close {
    return { kind: "close", deleteBranch: this.pick([true, false]) };
  }

  private pick<T>(items: readonly T[]): T {
    return items[this.draw() % items.length];
  }

  /** Small enough to read in a story, and a multiple of every count up to 8. */
  private draw() {
    return (this.numbers.pop() as number) % 840;
  }
}
