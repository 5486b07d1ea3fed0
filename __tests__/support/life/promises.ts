import { expect } from "vitest";
import type { Sight } from "./forge-view.js";
import { corrected, marksIn, PAGES } from "./pages.js";
import type { Written } from "./people.js";

export type Command = { number: number; comment: number; verb: string; typo: string; page: string };

/** One run of the product. `before` is what it met when it came to deliver. */
export type Turn = { before: Sight; after: Sight; wasMergeable: boolean; answered: (Command & { reply: string })[] };

/** What people have done, as far as the promises depend on it. It never looks inside the product's ledger. */
export class Promises {
  private readonly rejected = new Set<string>();
  /** Typos that a person put back, by where they did. */
  private readonly restored = new Map<string, "base" | "branch">();
  /** The page of each typo that was dismissed by closing, while that page is unchanged. */
  private readonly dismissed = new Map<string, string>();
  /** Marks pushed to the branch after its pull request ended. */
  private lateMarks: string[] = [];
  /** Pages that have a reason to be judged, and those edited since the pull request was opened. */
  private readonly due = new Set(PAGES);
  private readonly editedUnderReview = new Set<string>();
  private readonly lastJudged = new Map<string, string>();
  private readonly correctedByHand = new Set<string>();
  /** Such a typo's finding may have closed while committed state still lists it, so its return is news. */
  private readonly typedAgain = new Set<string>();
  private baseRewritten = false;

  edited(where: "base" | "branch", page: string, { mark, restored, corrected }: Written, { open }: Sight) {
    this.due.add(page);
    this.editedUnderReview.add(page);
    for (const [typo, itsPage] of this.dismissed) if (itsPage === page) this.dismissed.delete(typo);
    if (where === "branch" && !open && mark) this.lateMarks.push(mark);
    if (restored && this.correctedByHand.has(restored)) this.typedAgain.add(restored);
    if (corrected) this.correctedByHand.add(corrected);
    if (corrected) for (const known of [this.rejected, this.restored]) known.delete(corrected);
    if (restored && (where === "base" || open)) this.restored.set(restored, where);
  }

  rewroteBase() {
    this.baseRewritten = true;
  }

  closed({ base, head }: Sight) {
    for (const { typo, page } of head?.findings ?? []) {
      if (!this.due.has(page) && !base.findings.some((finding) => finding.typo === typo))
        this.dismissed.set(typo, page);
    }
    // Without the pull request's changes, such a page may be a text that was never judged.
    for (const page of this.editedUnderReview) this.due.add(page);
    for (const [typo, where] of this.restored) if (where === "branch") this.restored.delete(typo);
  }

  deletedBranch() {
    this.lateMarks = [];
    for (const page of this.editedUnderReview) this.due.add(page);
  }

  /** Work that a race may have made stale is done again. */
  raced() {
    for (const page of PAGES) this.due.add(page);
    this.lastJudged.clear();
  }

  check(turn: Turn) {
    for (const { verb, typo, page, reply } of turn.answered) {
      this.due.add(page);
      this.editedUnderReview.add(page);
      if (verb === "reject" && reply.includes("Rejected") && !reply.includes("still there")) this.rejected.add(typo);
      if (verb === "redo" && reply.includes("to redo")) {
        for (const known of [this.rejected, this.restored, this.dismissed]) known.delete(typo);
      }
      // A taking back may reopen the page's other findings.
      this.lastJudged.delete(page);
    }
    const { before, after } = turn;
    expect(after.pullRequests.filter(({ state }) => state === "open").length, "open pull requests").toBeLessThan(2);
    expect(after.base.tip, "the base").toBe(before.base.tip);
    const pushed = after.branch?.tip !== before.branch?.tip;
    if (pushed) {
      expect(after.open, "a push has a pull request").toBeDefined();
      this.checkNews(turn);
      this.checkPeoplesChanges(turn);
      [this.lateMarks, this.baseRewritten] = [[], false];
    }
    if (after.open) this.checkNothingIsBack(after, pushed);
  }

  /** Takes the texts that a night had judged, in order. */
  checkJudgings(judgings: { unit: string; text: string }[]) {
    for (const page of PAGES) {
      const texts = judgings.flatMap(({ unit, text }) => (unit === page ? text : []));
      if (texts.length === 0) continue;
      expect(this.due.has(page), `${page} was judged with no cause`).toBe(true);
      expect(texts[0], `${page} was judged twice unchanged`).not.toBe(this.lastJudged.get(page));
      this.lastJudged.set(page, texts.at(-1) as string);
    }
    this.due.clear();
  }

  private checkNews({ before, after, wasMergeable, answered }: Turn) {
    const listed = (before.open ? before.branch : before.base)?.findings ?? [];
    const shown = listed.filter(({ typo }) => !this.typedAgain.has(typo));
    const fresh = after.branch?.findings.some(
      (now) => !shown.some(({ typo, fixedAt }) => typo === now.typo && fixedAt === now.fixedAt),
    );
    const repair = before.open && (!wasMergeable || this.baseRewritten);
    expect(Boolean(fresh || repair || answered.length > 0), "a push has news").toBe(true);
  }

  private checkPeoplesChanges({ before, after }: Turn) {
    const owed = [...marksIn(before.base.text), ...(before.open ? marksIn(before.branch?.text ?? "") : this.lateMarks)];
    expect(marksIn(after.branch?.text ?? ""), "people's changes").toEqual(expect.arrayContaining(owed));
    for (const typo of this.restored.keys()) {
      const stood = [before.base, before.open && before.branch].some((side) => side?.text.includes(corrected(typo)));
      if (!stood) expect(after.branch?.text, "a fix that a person undid").not.toContain(corrected(typo));
    }
  }

  private checkNothingIsBack({ base, branch, open }: Sight, pushed: boolean) {
    for (const typo of [...this.rejected, ...this.dismissed.keys()]) {
      const what = `the ${this.rejected.has(typo) ? "rejected" : "dismissed"} ${typo}`;
      expect(open?.body.match(/^- .*/gm)?.join() ?? "", `${what} in the body`).not.toContain(typo);
      expect(
        branch?.findings.map((finding) => finding.typo),
        `${what} in open.json`,
      ).not.toContain(typo);
      if (pushed && !base.text.includes(corrected(typo)) && !this.correctedByHand.has(typo))
        expect(branch?.text, `the fix of ${what}`).not.toContain(corrected(typo));
    }
  }
}
