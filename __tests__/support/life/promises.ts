import { expect } from "vitest";
import type { Coverage } from "./coverage.js";
import type { Command, Expectations } from "./expectations.js";
import type { Commit, Finding, View } from "./forge-view.js";
import { conflicts, fileHash } from "./git-checks.js";
import {
  corrected,
  correctionsIn,
  isFixable,
  mapPages,
  misspelt,
  PAGES,
  type Pages,
  typosIn,
  wordsIn,
} from "./pages.js";

/** One run of the product, as it was seen from outside. */
export type Run = {
  isNight: boolean;
  /** What the run met when it came to deliver. */
  before: View;
  after: View;
  /** The view in which its commands count. A merge during the run changes nothing that they rest on. */
  commandsMet: View;
  commands: Command[];
  /** The pages that had changed, or had a conflicting fix, when the run began. */
  duePages: string[];
  judgings: { unit: string; text: string }[];
  /** A person changed the pages during the run, so some of its work may be left for the next. */
  overtaken: boolean;
  /** The base conflicted with the open pull request. */
  conflicted: boolean;
  /** The open pull request held a commit that was rewritten out of the base. */
  onRewrittenBase: boolean;
};

/** Checks one run against the promises of the docs, and brings the expectations up to date. */
export class PromiseCheck {
  private readonly pushed?: Commit;
  /** The findings that reviewers could see before the run, and those that they can see after it. */
  private readonly listedBefore: Finding[];
  private readonly listedAfter: Finding[];
  private readonly startWords: Pages;
  private readonly endWords: Pages;
  /** A night that has had the chance to judge and fix all that was due. */
  private readonly isWholeNight: boolean;

  constructor(
    private readonly run: Run,
    private readonly expected: Expectations,
    private readonly coverage: Coverage,
  ) {
    const { before, after } = run;
    const pushed = after.branch?.id === before.branch?.id ? undefined : after.branch;
    this.pushed = pushed;
    this.listedBefore = (before.isOpen ? (before.branch as Commit) : before.base).findings;
    this.listedAfter = pushed?.findings ?? this.listedBefore;
    this.startWords = expected.startingWords(before);
    this.endWords = pushed ? mapPages((page) => wordsIn(pushed.pages[page])) : this.startWords;
    this.isWholeNight = run.isNight && !run.overtaken;
  }

  checkAll() {
    this.checkRefs();
    this.checkJudgings();
    this.checkPushHasNews();
    this.noteCommands();
    this.checkPeoplesWords();
    this.checkTakenBack();
    this.checkNewFixes();
    this.checkRejections();
    this.checkDismissals();
    this.checkTyposAreListed();
    this.remember();
  }

  private checkRefs() {
    const { before, after } = this.run;
    expect(after.states.filter((state) => state === "open").length, "open pull requests").toBeLessThan(2);
    expect(after.base.id, "the base").toBe(before.base.id);
    expect(after.isOpen, "a pull request is open").toBe(before.isOpen || this.pushed !== undefined);
  }

  /** Nothing is paid for twice. */
  private checkJudgings() {
    const { judgings, duePages, commands, isNight } = this.run;
    const toRedo = commands.filter(({ verb }) => verb === "redo").map(({ finding }) => finding.page);
    const due = isNight ? [...duePages, ...toRedo] : [];
    for (const { unit } of judgings) expect(due, "the pages with a cause to be judged").toContain(unit);
    const texts = judgings.map(({ text }) => text);
    expect(texts, "the texts that one run judged").toEqual([...new Set(texts)]);
    if (isNight && due.length === 0) this.coverage.checked("a night with no changed page asks the model nothing");
    if (this.pushed && this.isWholeNight) {
      const { baseline, pages } = this.pushed;
      expect(baseline, "baseline.json").toEqual(mapPages((page) => fileHash(pages[page])));
    }
  }

  /** Reviewers hear of a run only if it has something new for them. */
  private checkPushHasNews() {
    const { before, commands, conflicted, onRewrittenBase, judgings } = this.run;
    if (!this.pushed) {
      expect(before.isOpen && commands.length > 0, "a command on an open pull request is not pushed").toBe(false);
      if (before.isOpen && judgings.length > 0) this.coverage.checked("a quiet night does not push");
      return;
    }
    const wasListed = (now: Finding) =>
      this.listedBefore.some(({ typo, fixedAt }) => typo === now.typo && fixedAt === now.fixedAt);
    const { closedFindings, dismissed } = this.expected;
    const hasReturned = (now: Finding) => wasListed(now) && (closedFindings.has(now.typo) || dismissed.has(now.typo));
    const reasons = (
      [
        ["a push for a new finding", !this.listedAfter.every(wasListed)],
        ["a finding that closed and is typed again is news", this.run.isNight && this.listedAfter.some(hasReturned)],
        ["a push only for a command", commands.length > 0],
        ["a push only for a conflict", conflicted],
        ["a push only for a rewritten base", onRewrittenBase],
      ] as const
    ).filter(([, applies]) => applies);
    expect(reasons, "the reasons for a push").not.toEqual([]);
    if (reasons.length === 1) this.coverage.checked(reasons[0][0]);
  }

  private noteCommands() {
    const { expected } = this;
    for (const { verb, finding } of this.run.commands) {
      const { typo, page } = finding;
      expected.dismissed.delete(typo);
      expected.awaitingRedo.delete(typo);
      if (finding.fixedAt && this.startWords[page].includes(typo)) expected.knownUndone.add(typo);
      if (verb === "reject") expected.rejected.add(typo);
      if (verb === "dismiss") {
        expected.dismissed.set(typo, { page, words: this.run.overtaken ? undefined : this.startWords[page] });
      }
      if (verb === "redo") {
        expected.fixedOnce.delete(typo);
        expected.awaitingRedo.add(typo);
        expected.closedFindings.add(typo);
        expected.judgedWords.delete(page);
      }
    }
  }

  /** No edit of a person is lost: a run changes the spelling of typos, and nothing else. */
  private checkPeoplesWords() {
    if (!this.pushed) return;
    const { before } = this.run;
    for (const page of PAGES) {
      const start = this.startWords[page];
      expect(wordsIn(corrected(this.endWords[page])), `people's words in ${page}`).toBe(wordsIn(corrected(start)));
      if (wordsIn(corrected(start)) === wordsIn(corrected(before.base.pages[page]))) continue;
      if (before.isOpen) this.coverage.checked("a person's commit on the branch is kept");
      else this.coverage.checked("a commit pushed after the end goes into the next pull request");
    }
  }

  /** A correction goes if a command takes it back, may go if it is our fix and conflicts, and otherwise stays. */
  private checkTakenBack() {
    const { expected, coverage, run } = this;
    for (const page of PAGES) {
      for (const typo of correctionsIn(this.startWords[page]).map(misspelt)) {
        const isGone = this.endWords[page].includes(typo) || this.hasNewFix(typo);
        const command = run.commands.find(({ finding }) => finding.typo === typo);
        if (command && expected.takesBack(command, run.commandsMet)) {
          expect(isGone, `/${command.verb} takes back the fix of ${typo}`).toBe(true);
          // A conflict with the base drops the fix before the command is read, and so allows another.
          if (this.wasDropped(typo, page)) expected.fixedOnce.delete(typo);
          coverage.checked(run.commandsMet.isOpen ? "a command takes back a fix" : "a command takes back a merged fix");
        } else if (this.wasDropped(typo, page)) {
          const isOnBase = run.before.base.pages[page].includes(corrected(typo));
          expect(isGone && isOnBase, `the base's correction of ${typo} is gone`).toBe(false);
          expected.fixDropped(typo, page);
          coverage.checked("a fix that conflicts is dropped");
        } else {
          expect(isGone, `the correction of ${typo} is gone`).toBe(false);
          if (command?.finding.fixedAt) coverage.checked("a command leaves a change that the base has too");
          if (this.pushed && !expected.fixedOnce.has(typo)) coverage.checked("a person's correction is kept");
        }
      }
    }
  }

  private wasDropped(typo: string, page: string) {
    const fixIn = (findings: Finding[]) => findings.find((finding) => finding.typo === typo)?.fixedAt;
    const fix = fixIn(this.listedBefore);
    if (fix === undefined || fix === fixIn(this.listedAfter)) return false;
    return this.expected.pagesWithConflictingFix(this.run.before).includes(page);
  }

  private hasNewFix(typo: string) {
    const fixedAt = this.listedAfter.find((finding) => finding.typo === typo)?.fixedAt;
    return fixedAt !== undefined && !this.listedBefore.some((old) => old.typo === typo && old.fixedAt === fixedAt);
  }

  /**
   * A fix that redoes a merged one changes nothing against the base, so merging the words loses it when the base undoes
   * the merged one. It is still in the pull request, and listed there.
   */
  private keepsPendingFix(typo: string, page: string) {
    const { isOpen, branch, base } = this.run.before;
    const fixIn = (findings: Finding[]) => findings.find((finding) => finding.typo === typo)?.fixedAt;
    const fix = fixIn(this.listedBefore);
    const isPending = isOpen && fix !== undefined && fix !== fixIn(base.findings);
    return isPending && fix === fixIn(this.listedAfter) && Boolean(branch?.pages[page].includes(corrected(typo)));
  }

  /** Every correction of ours is listed as a fix, and none is made twice unasked. */
  private checkNewFixes() {
    const { expected, coverage } = this;
    for (const page of PAGES) {
      for (const typo of typosIn(misspelt(this.startWords[page]))) {
        const stands = this.endWords[page].includes(typo);
        if (this.hasNewFix(typo)) {
          expect(stands, `${typo} is listed as fixed, and stands`).toBe(false);
          expect(expected.fixedOnce.has(typo), `${typo} is fixed a second time`).toBe(false);
          expected.fixedOnce.add(typo);
          expected.knownUndone.delete(typo);
          if (expected.awaitingRedo.delete(typo)) coverage.checked("a redo makes a new fix");
        } else if (this.startWords[page].includes(typo)) {
          if (!stands && this.keepsPendingFix(typo, page)) continue;
          expect(stands, `${typo} stands, since no fix of it is listed`).toBe(true);
          if (expected.fixedOnce.has(typo) && this.isListed(typo) && this.wasJudged(page)) {
            coverage.checked("a fix that was undone is not made again");
          }
        }
      }
    }
    if (!this.isWholeNight) return;
    for (const typo of expected.awaitingRedo) {
      const stands = PAGES.some((page) => this.endWords[page].includes(typo));
      expect(stands && isFixable(typo), `${typo} is not fixed after /redo`).toBe(false);
    }
    expected.awaitingRedo.clear();
  }

  /** A rejected finding stays rejected. No edit here changes a quote but to correct it, so that is for good. */
  private checkRejections() {
    const { after, before } = this.run;
    if (!after.isOpen) return;
    const rejected = [...this.expected.rejected].sort();
    expect(after.branch?.rejected, "decisions/").toEqual(rejected);
    for (const typo of rejected) {
      expect(this.isListed(typo), `the rejected ${typo} is in open.json`).toBe(false);
      if (this.run.judgings.some(({ text }) => text.includes(typo))) {
        this.coverage.checked("a rejected typo is not reported when its page is judged");
      }
      if (
        before.latest?.state === "closed" &&
        before.head?.rejected.includes(typo) &&
        !before.base.rejected.includes(typo)
      ) {
        this.coverage.checked("a rejection outlives a closed pull request");
      }
    }
  }

  /** A dismissed finding stays away until its page changes by more than our own fixes, and then returns. */
  private checkDismissals() {
    const { dismissed } = this.expected;
    for (const [typo, { page, words, byClosing }] of dismissed) {
      const isBack = this.run.after.isOpen && this.isListed(typo);
      if (words === this.startWords[page]) {
        expect(isBack, `the dismissed ${typo} is in open.json`).toBe(false);
        dismissed.set(typo, { page, words: this.endWords[page], byClosing: byClosing && !this.isWholeNight });
        if (this.pushed && this.run.isNight) this.coverage.checked("a dismissed typo stays away");
      } else if (words !== undefined && !byClosing && this.isWholeNight && this.run.duePages.includes(page)) {
        // From here on, it has to be listed like any other typo.
        dismissed.delete(typo);
        if (this.run.after.isOpen) this.expected.endedUnderReview.set(typo, page);
        if (isBack) this.coverage.checked("a dismissed typo returns when its page changes");
      } else if (isBack) {
        dismissed.delete(typo);
      } else if (this.run.isNight) {
        // The page changed about when the finding was dismissed, or went back to the text that was last judged.
        dismissed.set(typo, { page });
      }
    }
  }

  private checkTyposAreListed() {
    if (!this.isWholeNight) return;
    const { rejected, dismissed } = this.expected;
    for (const typo of PAGES.flatMap((page) => typosIn(this.endWords[page]))) {
      if (rejected.has(typo) || dismissed.has(typo)) continue;
      const isOpen = this.listedAfter.some((finding) => finding.typo === typo && !finding.fixedAt);
      expect(isOpen, `${typo} is in open.json with no fix`).toBe(true);
    }
  }

  private remember() {
    const { expected, run, pushed } = this;
    for (const page of PAGES) {
      const wasSettled = expected.judgedWords.get(page) === this.startWords[page];
      if (run.overtaken && this.wasJudged(page)) expected.judgedWords.delete(page);
      else if (this.isWholeNight || wasSettled) expected.judgedWords.set(page, this.endWords[page]);
    }
    this.rememberClosedFindings();
    if (pushed) expected.ancestor = run.before.base.pages;
    if (pushed && !run.before.isOpen) {
      expected.touchedUnderReview.clear();
      for (const page of PAGES) {
        if (this.startWords[page] !== wordsIn(run.before.base.pages[page])) expected.touchedUnderReview.add(page);
      }
    }
    for (const { finding } of run.commands) expected.touchedUnderReview.add(finding.page);
  }

  private rememberClosedFindings() {
    const { closedFindings } = this.expected;
    const { before, judgings } = this.run;
    if (this.pushed) for (const { typo } of this.listedAfter) closedFindings.delete(typo);
    for (const { typo, page, fixedAt } of before.head?.findings ?? []) {
      // A finding stays with its fix, unless that went with a closed pull request.
      if (fixedAt && before.latest?.state !== "closed") continue;
      const judged = judgings.find(({ unit }) => unit === page);
      if (judged && !judged.text.includes(typo)) closedFindings.add(typo);
    }
  }

  private isListed(typo: string) {
    return this.listedAfter.some((finding) => finding.typo === typo);
  }

  private wasJudged(page: string) {
    return this.run.judgings.some(({ unit }) => unit === page);
  }
}

/** Only a conflict with what a person did on the branch stops a run. Having a merged fix taken back is such a thing. */
export function peopleConflictWithBase({ base, branch, isOpen }: View, ancestor: Pages) {
  if (!branch) return false;
  const unmergedFixes = isOpen ? branch.findings.filter(({ fixedAt }) => fixedAt) : [];
  return PAGES.some((page) => {
    let text = branch.pages[page];
    for (const { typo } of unmergedFixes) text = text.replace(corrected(typo), typo);
    return conflicts({ ancestor: ancestor[page], branch: text, base: base.pages[page] });
  });
}
