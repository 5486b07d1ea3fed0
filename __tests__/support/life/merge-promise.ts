import { expect } from "vitest";
import type { MergeMethod } from "../forge.js";
import type { Scene } from "../scene.js";
import type { Coverage } from "./coverage.js";
import type { Commit, ForgeViewer, View } from "./forge-view.js";
import { corrected, correctionsIn, mergeWords, PAGES, wordsIn } from "./pages.js";

type Merge = { method: MergeMethod; before: View; after: View };

/** However a pull request is merged, the base gains exactly the diff that its page showed. */
export function checkMerge(scene: Scene, viewer: ForgeViewer, { method, before, after }: Merge, coverage: Coverage) {
  const head = before.head as Commit;
  const forkedAt = viewer.commit(scene.git("merge-base", before.base.id, head.id)) as Commit;
  const range = `${before.base.id}..${head.id}`;
  const hasPersonsCommit = scene.git("log", "--no-merges", "--invert-grep", "--grep=^AI-Tasks-Branch: ", range) !== "";
  // A person's commit is never made again, and so neither is what lies below it. A rebase then replays an undoing too.
  const replayed = method === "rebase" && hasPersonsCommit ? undoneCorrections(scene, range) : [];
  const eitherWay = method === "rebase" ? [...replayed, ...skippedCorrections(scene, before.base.id, head.id)] : [];
  const comparable = (words: string) =>
    wordsIn(words.replace(/\bteh\d+x/g, (typo) => (eitherWay.includes(corrected(typo)) ? corrected(typo) : typo)));

  for (const page of PAGES) {
    const shown = mergeWords(forkedAt.pages[page], head.pages[page], before.base.pages[page]);
    expect(comparable(after.base.pages[page]), `${page} after a merge by ${method}`).toBe(comparable(shown));
  }
  if (method === "rebase" && !hasPersonsCommit && forkedAt.id !== before.base.id) {
    coverage.checked("a merge by rebase onto a base that has moved gives what the page showed");
  }
}

/** git's rebase leaves out a commit whose very patch the base has had, even where a person has undone it there since. */
function skippedCorrections(scene: Scene, base: string, head: string) {
  const skipped = scene.git("cherry", base, head).match(/(?<=^- )\w+/gm) ?? [];
  return skipped.flatMap((commit) =>
    correctionsIn(scene.git("show", commit, "--", "docs").match(/^\+.*/gm)?.join(" ") ?? ""),
  );
}

/** The corrections that some commit in the range takes out. */
function undoneCorrections(scene: Scene, range: string) {
  const patches = scene.git("log", "--no-merges", "--patch", "--format=%x00", range, "--", "docs").split("\0");
  return patches.flatMap((patch) => {
    const [removed, added] = [/^-.*/gm, /^\+.*/gm].map((rows) => correctionsIn(patch.match(rows)?.join(" ") ?? ""));
    return removed.filter((word) => !added.includes(word));
  });
}
