import type { FakeRepository } from "../fake-github.js";
import type { MergeMethod } from "../forge.js";
import { BRANCH } from "../hosted.js";
import { Repo, scratchFolder } from "../repo.js";
import type { Edit } from "./events.js";
import { corrected, correctionsIn, misspelt, typoLine, typosIn } from "./pages.js";

/** The people who work on the repository, in one clone. */
export class People {
  private readonly clone = new Repo(scratchFolder());
  private lastNumber = 3;
  /** The base branch's present name. */
  base = "main";

  constructor(private readonly hosted: FakeRepository) {
    this.clone.git("clone", "-q", "--template=", hosted.folder, ".");
  }

  edit(edit: Edit) {
    const branch = edit.on === "base" ? this.base : BRANCH;
    this.checkOut(branch);
    const text = edited(this.clone.read(edit.page), edit, ++this.lastNumber);
    this.clone.commit({ [edit.page]: text }, `${edit.edit} in ${edit.page}`);
    this.push(branch);
  }

  /** False if the branch is up to date, or git meets a conflict. */
  updateBranch(method: "merge" | "rebase") {
    this.checkOut(BRANCH);
    if (this.succeeds("merge-base", "--is-ancestor", `origin/${this.base}`, "HEAD")) return false;
    const message = method === "merge" ? ["-m", `Merge branch '${this.base}' into ${BRANCH}`] : [];
    if (!this.succeeds(method, `origin/${this.base}`, ...message)) {
      this.succeeds(method, "--abort");
      return false;
    }
    this.push(BRANCH);
    return true;
  }

  rewriteBase({ keepMessage }: { keepMessage: boolean }) {
    this.checkOut(this.base);
    const kept = keepMessage ? this.clone.git("log", "-1", "--format=%s") : "";
    this.clone.git("commit", "-q", "--amend", "--allow-empty", "-m", `Reworded ${++this.lastNumber} ${kept}`);
    this.push(this.base);
  }

  renameBase() {
    const name = `trunk${++this.lastNumber}`;
    this.hosted.renameDefaultBranch(this.base, name);
    this.base = name;
  }

  renameTarget() {
    this.checkOut(this.base);
    this.clone.git("rm", "-rq", "--ignore-unmatch", "ai-tasks/targets");
    this.clone.commit(
      { [`ai-tasks/targets/site${++this.lastNumber}.yml`]: "tasks: [spelling]\n" },
      "Rename the target",
    );
    this.push(this.base);
  }

  /** Reverts all that the base gained between two commits. False if git meets a conflict. */
  revert({ from, to }: { from: string; to: string }) {
    this.checkOut(this.base);
    this.clone.git("fetch", "-q", "origin", from, to);
    const merge = this.clone.git("commit-tree", `${to}^{tree}`, "-p", from, "-m", "The report");
    if (!this.succeeds("revert", "--no-edit", merge)) {
      this.succeeds("revert", "--abort");
      return false;
    }
    this.push(this.base);
    return true;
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

  private succeeds(...args: string[]) {
    try {
      this.clone.git(...args);
      return true;
    } catch {
      return false;
    }
  }
}

function edited(text: string, { edit, position }: Edit, number: number) {
  const lines = text.split("\n").slice(0, -1);
  const at = position % lines.length;
  const mark = `mine${number}x`;
  const joined = (changed: string[]) => `${changed.join("\n")}\n`;
  const oneOf = (words: string[]) => words[position % words.length];
  switch (edit) {
    case "add a typo":
      return joined(lines.toSpliced(at, 0, `${typoLine(number)} ${mark}`));
    case "add a line":
      return joined(lines.toSpliced(at + 1, 0, `Added ${mark}`));
    case "mark a line":
      return joined(lines.with(at, `${lines[at]} ${mark}`));
    case "correct a typo":
      return text.replace(oneOf(typosIn(text)), corrected);
    case "undo a correction":
      return text.replace(oneOf(correctionsIn(text)), misspelt);
  }
}
