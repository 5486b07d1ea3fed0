import { defineTask } from "../../index.js";
import { readUnit } from "../read-unit.js";
import { asEdits } from "./edits.js";
import { judgePage } from "./findings.js";
import { anyCase, matcherWithContents } from "./globs.js";
import { LARGEST_PAGE } from "./page/pages.js";
import { acceptingAnyPath, isInside, join, MARKDOWN_EXTENSIONS } from "./paths.js";
import { Stories } from "./repair/stories.js";
import { RepositoryFacts } from "./repository-facts.js";
import { isSkippedByDefault, isTestOrVendored } from "./skip-test-data.js";
import { UNCHECKED } from "./unchecked-reasons.js";

export default defineTask({
  id: "broken-links",
  title: "Broken links",
  rules: {
    BROKEN_LINK: "A link or image leads to a page or file that is missing.",
    BROKEN_ANCHOR: "A link leads to a heading or anchor that its page does not have.",
  },
  include: `**/*.{${MARKDOWN_EXTENSIONS.map(anyCase).join(",")}}`,
  exclude: "**/node_modules/**",
  writes: "$UNIT",
  maxUnits: Infinity,
  // No model makes the fixes, so they need no limits, and a second try would give the same.
  maxFixFiles: Infinity,
  maxFixLines: Infinity,
  maxFixShrink: Infinity,
  repairs: 0,
  // Pages that wait for history at the same time share its fetches.
  concurrency: 64,
  async prepare({ repo, options, unchecked, history, hash }) {
    const project = await RepositoryFacts.open(repo, options);
    const isOtherFormat = (path: string): boolean =>
      /\.(?:rst|adoc)$/.test(path) && isInside(repo.root, path) && !isTestOrVendored(path);
    unchecked(UNCHECKED.otherFormat, project.paths.filter(isOtherFormat).length);
    const { unreadable } = project.found;
    unchecked(`sites whose config could not be worked out, such as ${unreadable[0]}`, unreadable.length);
    return { project, stories: new Stories(history, project, hash) };
  },
  // Every name and value in `found` is hashed, so renaming a field of `Site` makes every page due.
  sharedHash: ({ shared, hash }) => hash(JSON.stringify(shared.project.found)),
  filterFiles({ repo, shared, paths, include }) {
    const isIncludedByName = matcherWithContents(
      include.filter((glob) => !glob.startsWith("!") && isTestOrVendored(`${glob}/`)),
    );
    const isPublished = (path: string): boolean =>
      shared.project
        .sitesOf(join(repo.root, path))
        .some(({ mounts }) => mounts.sourceOf(join(repo.root, path))?.mount.folder !== "");
    return paths.filter((path) => !isSkippedByDefault(path) || isIncludedByName(path) || isPublished(path));
  },
  // The default payload would skip a long page, and the engine would search its text again for each repeated link.
  payload: ({ unit }) => unit.path,
  async judge({ repo, shared, unit, task, unchecked, notes }) {
    const text = await readUnit(repo, unit.path, LARGEST_PAGE);
    const judged = await judgePage(
      { files: acceptingAnyPath(repo.top), project: shared.project, askHistory: shared.stories.askerWith(notes) },
      join(repo.root, unit.path),
      text,
      task.writes.length > 0,
    );
    for (const why of judged.unchecked) unchecked(UNCHECKED[why]);
    // So the fetch is tried again after the next change to any file, and a run with nothing new stays idle.
    if (judged.unchecked.includes("noHistory")) repo.top.watch("**");
    return asEdits(judged.page, judged.findings);
  },
});
