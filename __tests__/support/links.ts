import { expect } from "vitest";
import { matcher } from "../../src/core/globs.js";
import { hash } from "../../src/core/hash.js";
import { Snapshot } from "../../src/core/snapshot.js";
import { asEdits } from "../../src/tasks/broken-links/edits.js";
import { judgePage } from "../../src/tasks/broken-links/findings.js";
import { Stories } from "../../src/tasks/broken-links/repair/stories.js";
import { RepositoryFacts } from "../../src/tasks/broken-links/repository-facts.js";

export const PASSES = "passes";
export const REPORTED = "is only reported";
export const UNCHECKED = "is not checked";

/** What broken-links makes of one page among other files, with no repository or process. */
export async function judge(page: string, text: string, others: Record<string, string>, options = {}, past?) {
  const changes = Object.entries({ ...others, [page]: text }).map(([path, content]) => ({ path, content }));
  const snapshot = Snapshot.of(new Map(), { format: "sha1" }).with(changes);
  const files = {
    list: async (globs) => snapshot.paths().filter(matcher([globs].flat())),
    read: (path) => snapshot.text(path),
    size: (path) => snapshot.size(path),
    kind: async (path) => snapshot.kind(path),
    exists: async (path) => snapshot.kind(path) !== undefined,
    watch() {},
  };
  const project = await RepositoryFacts.open({ top: files, root: "" }, options);
  const askHistory = past && new Stories(past.history, project, hash).askerWith(past.notes);
  const judged = await judgePage({ files: project.files, project, askHistory }, page, text);
  return { ...judged, repaired: withEdits(text, asEdits(judged.page, judged.findings)) };
}

/** Only what differs between a quote and its replacement is changed, since one quote may lie inside another. */
function withEdits(text: string, findings: Finding[]) {
  const changes = findings
    .filter((finding) => "offset" in finding)
    .map(({ quote, offset, replacement }) => {
      expect(text.slice(offset, offset + quote.length)).toBe(quote);
      let [start, end] = [0, 0];
      while (start < quote.length && quote[start] === replacement[start]) start++;
      const most = Math.min(quote.length, replacement.length) - start;
      while (end < most && quote.at(-1 - end) === replacement.at(-1 - end)) end++;
      const words = replacement.slice(start, replacement.length - end);
      return { from: offset + start, to: offset + quote.length - end, words };
    });
  return changes
    .sort((a, b) => b.from - a.from)
    .reduce((edited, { from, to, words }) => edited.slice(0, from) + words + edited.slice(to), text);
}

/** What becomes of one link at the end of a page: one of the three words above, or the repaired link. */
export async function outcomeOf(link: string, page: string, files: Record<string, string>, options = {}) {
  const before = `${files[page] ?? ""}\n\n`;
  const written = /^[<![]/.test(link) ? link : `[x](${link})`;
  const [without, judged] = [
    await judge(page, before, files, options),
    await judge(page, before + written, files, options),
  ];
  const finding = judged.findings.find(({ line }) => line > before.split("\n").length - 1);
  if (!finding) return judged.unchecked.length > without.unchecked.length ? UNCHECKED : PASSES;
  return finding.newDestination ?? REPORTED;
}

/** The finding for the one dead link of a page, after these commits, whose ids are "commit1", "commit2" and so on. */
export async function findingAfter(page: string, edits: Record<string, string | null>[], notes = new Map()) {
  const files: Record<string, string> = {};
  const commits = edits.map((edit, at) => {
    // A text is its own id here.
    const changes = Object.entries(edit).map(([path, text]) => ({
      path,
      before: path in files ? `#${files[path]}` : undefined,
      after: text === null ? undefined : `#${text}`,
    }));
    for (const [path, text] of Object.entries(edit)) {
      if (text === null) delete files[path];
      else files[path] = text;
    }
    return { id: `commit${at + 1}`, subject: "", changes };
  });
  const history = {
    latest: async (count) => ({ commits: commits.toReversed().slice(0, count), fetchFailed: false }),
    uncommitted: async () => [],
    read: async (ids) => new Map(ids.map((id) => [id, id.slice(1)])),
  };
  const { findings } = await judge(page, files[page], files, {}, { history, notes });
  expect(findings).toHaveLength(1);
  return findings[0];
}
