import type { FakeRepository } from "../fake-github.js";
import type { MergeMethod } from "../forge.js";
import { BRANCH } from "../hosted.js";
import { Repo, scratchFolder } from "../repo.js";
import type { Edit } from "./events.js";
import { corrected, typoLine, typosIn } from "./pages.js";

/** What an edit put into a page: a mark, a typo, or the correction of one. */
export type Written = { mark?: string; restored?: string; corrected?: string };

/** The people who work on the repository, in one clone. Each method says whether it could do its work. */
export class People {
  readonly clone = new Repo(scratchFolder());
  private numbers = 3;

  constructor(private readonly hosted: FakeRepository) {
    this.clone.git("clone", "-q", "--template=", hosted.folder, ".");
  }

  edit(branch: string, page: string, edit: Edit, choice: number): Written | undefined {
    this.checkOut(branch);
    const text = this.clone.read(page);
    const lines = text.split("\n").slice(0, -1);
    const [at, number] = [choice % lines.length, ++this.numbers];
    const [typos, fixes] = [typosIn(text), text.match(/\bthe\d+x/g) ?? []];
    const [typo, fix, mark] = [typos[choice % typos.length], fixes[choice % fixes.length], `mine${number}x`];
    const joined = (changed: string[]) => `${changed.join("\n")}\n`;
    const results: Record<Edit, [string, Written] | undefined> = {
      "add a typo": [joined(lines.toSpliced(at, 0, `${typoLine(number)} ${mark}`)), { mark }],
      "add a line": [joined(lines.toSpliced(at + 1, 0, `Added ${mark}`)), { mark }],
      "mark a line": [joined(lines.with(at, `${lines[at]} ${mark}`)), { mark }],
      "correct a typo": typo ? [text.replace(typo, corrected(typo)), { corrected: typo }] : undefined,
      "undo a fix": fix ? [text.replace(fix, `teh${fix.slice(3)}`), { restored: `teh${fix.slice(3)}` }] : undefined,
    };
    const result = results[edit];
    if (!result) return undefined;
    this.clone.commit({ [page]: result[0] }, `${edit} in ${page}`);
    this.push(branch);
    return result[1];
  }

  updateBranch(how: "merge" | "rebase") {
    this.checkOut(BRANCH);
    const done = this.tries(
      how,
      "origin/main",
      ...(how === "merge" ? ["-m", `Merge branch 'main' into ${BRANCH}`] : []),
    );
    if (done) this.push(BRANCH);
    else this.tries(how, "--abort");
    return done;
  }

  rewriteBase() {
    this.checkOut("main");
    this.clone.git("commit", "-q", "--amend", "--allow-empty", "-m", `Reworded ${++this.numbers}`);
    this.push("main");
  }

  deleteBranch() {
    this.clone.git("push", "-q", "origin", `:refs/heads/${BRANCH}`);
  }

  /** False where the merge button would be grey. */
  merge(number: number, method: MergeMethod, deleteBranch: boolean) {
    return this.hosted.merge(number, method, { deleteBranch }).then(
      () => true,
      () => false,
    );
  }

  private checkOut(branch: string) {
    this.clone.git("fetch", "-q", "--prune");
    this.clone.git("checkout", "-q", "--force", "--detach", `origin/${branch}`);
  }

  private push(branch: string) {
    this.clone.git("push", "-q", "--force", "origin", `HEAD:refs/heads/${branch}`);
  }

  private tries(...args: string[]) {
    try {
      this.clone.git(...args);
      return true;
    } catch {
      return false;
    }
  }
}
