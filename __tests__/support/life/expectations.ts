import type { Verb } from "./events.js";
import type { Commit, Finding, View } from "./forge-view.js";
import { conflicts } from "./git-checks.js";
import { corrected, FIRST_PAGES, mapPages, mergeWords, PAGES, type Pages, wordsIn } from "./pages.js";

export type Command = { verb: Verb; finding: Finding };

export type Dismissal = {
  page: string;
  /** The page's words while it holds. Missing where the page changed about the same time, so that it may have ended. */
  words?: string;
  /** A closing counts from the next night, so an edit in between may or may not end it. */
  byClosing?: boolean;
};

/**
 * What follows from the docs and from all that people have done. It is worked out from their actions, the commits and
 * the state files, and never from what the product says that it did.
 */
export class Expectations {
  /** The pages that the branch's own changes are counted from. */
  ancestor: Pages = FIRST_PAGES;
  readonly rejected = new Set<string>();
  readonly dismissed = new Map<string, Dismissal>();
  /** The pages of typos whose dismissal ended in the open pull request. Closing it may drop the change that ended it. */
  readonly endedUnderReview = new Map<string, string>();
  /** Typos that have had their fix. Only a redo, or a conflict that drops the fix, allows another. */
  readonly fixedOnce = new Set<string>();
  /** Typos whose fix a command found undone. A correction after that is a person's own. */
  readonly knownUndone = new Set<string>();
  readonly awaitingRedo = new Set<string>();
  /**
   * Typos whose finding has closed, by a redo or because a night met the page without them. Until the next push
   * `open.json` still lists it, so a finding of that typo is new though it looks old.
   */
  readonly closedFindings = new Set<string>();
  /** For each page, the words with which it needs no judging. */
  readonly judgedWords = new Map<string, string>();
  /** Pages that people have edited or given a command on since the pull request was opened. */
  readonly touchedUnderReview = new Set<string>();

  /** The words of each page that a run starts from: the base's, with the branch's own changes. */
  startingWords({ base, branch }: View): Pages {
    return mapPages((page) =>
      branch ? mergeWords(this.ancestor[page], branch.pages[page], base.pages[page]) : wordsIn(base.pages[page]),
    );
  }

  changedPages(view: View) {
    const words = this.startingWords(view);
    return PAGES.filter((page) => words[page] !== this.judgedWords.get(page));
  }

  /** The pages in which the base conflicts with a fix of the open pull request, which is then dropped. */
  pagesWithConflictingFix({ base, branch, isOpen }: View) {
    if (!isOpen || !branch) return [];
    return PAGES.filter((page) => {
      const texts = { ancestor: this.ancestor[page], branch: branch.pages[page], base: base.pages[page] };
      return branch.findings.some((finding) => finding.page === page && finding.fixedAt) && conflicts(texts);
    });
  }

  /** The findings of the latest pull request that a command can still be about. */
  answerable({ head }: View) {
    return (head?.findings ?? []).filter(({ typo }) => !this.rejected.has(typo) && !this.closedFindings.has(typo));
  }

  edited(page: string) {
    this.touchedUnderReview.add(page);
  }

  branchUpdated({ base }: View) {
    this.ancestor = base.pages;
  }

  merged({ head }: View) {
    this.ancestor = (head as Commit).pages;
    this.endedUnderReview.clear();
  }

  /** The base has changed the page, even if only by making one of our corrections by hand. */
  fixDropped(typo: string, page: string) {
    this.fixedOnce.delete(typo);
    this.judgedWords.delete(page);
  }

  /** Takes the view from just before the closing. */
  closed(view: View) {
    const { base } = view;
    const head = view.head as Commit;
    const words = this.startingWords(view);
    const copiedFixes = head.findings.filter(
      ({ typo, page, fixedAt }) => fixedAt && base.pages[page].includes(corrected(typo)),
    );
    // The base has these pages in a text that the findings were not made on.
    const changed = [...this.changedPages(view), ...copiedFixes.map(({ page }) => page)];
    for (const [typo, page] of this.endedUnderReview) {
      if (!head.findings.some((finding) => finding.typo === typo)) this.dismissed.set(typo, { page });
    }
    this.endedUnderReview.clear();
    for (const { id, typo, page } of head.findings) {
      const isOpenOnBase = base.findings.some((finding) => finding.id === id && !finding.fixedAt);
      if (!isOpenOnBase) this.dismissed.set(typo, { page, words: words[page] });
    }
    for (const [typo, dismissal] of this.dismissed) {
      const { page } = dismissal;
      const holds = dismissal.words === words[page] && !changed.includes(page) && !this.closedFindings.has(typo);
      this.dismissed.set(typo, { page, words: holds ? wordsIn(base.pages[page]) : undefined, byClosing: true });
    }
    for (const page of PAGES) {
      // Without the pull request's changes, a page that was touched may be a text that was never judged.
      if (changed.includes(page) || this.touchedUnderReview.has(page)) this.judgedWords.delete(page);
      else this.judgedWords.set(page, wordsIn(base.pages[page]));
    }
    this.ancestor = head.pages;
  }

  /** Reverting the latest pull request counts as closing it, with its pages edited on the base at the same time. */
  reverted(before: View, { base }: View) {
    const { findings } = before.head as Commit;
    for (const { id, typo, page } of findings) {
      const isOpenOnBase = base.findings.some((finding) => finding.id === id && !finding.fixedAt);
      if (!isOpenOnBase) this.dismissed.set(typo, { page });
    }
    for (const [typo, { page }] of this.dismissed) this.dismissed.set(typo, { page });
    for (const page of PAGES) {
      const wasUnderReview = this.touchedUnderReview.has(page) || findings.some((finding) => finding.page === page);
      if (wasUnderReview) this.judgedWords.delete(page);
    }
  }

  /** The closing of a later pull request spared the findings that the base had. Those that it loses are dismissed too. */
  revertedAfterClosing(before: View, { base }: View) {
    const inClosed = before.latest?.state === "closed" ? (before.head as Commit).findings : [];
    for (const { id, typo, page } of [...before.base.findings.filter(({ fixedAt }) => !fixedAt), ...inClosed]) {
      if (!base.findings.some((finding) => finding.id === id)) this.dismissed.set(typo, { page });
    }
  }

  /** Whether a command has a fix of ours to take back. One that a person has made on the base as well stays. */
  takesBack({ finding }: Command, { latest, base }: View) {
    if (!finding.fixedAt || latest?.state === "closed" || this.knownUndone.has(finding.typo)) return false;
    const isMerged = base.findings.some(({ typo, fixedAt }) => typo === finding.typo && fixedAt);
    return isMerged || !base.pages[finding.page].includes(corrected(finding.typo));
  }
}
