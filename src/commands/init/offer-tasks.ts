import { isHidden } from "../../core/paths.js";
import { plural } from "../../core/text.js";

/** How many files of each kind a repository has. */
export type FileCounts = { pages: number; sources: number; tests: number; linterSettings: number };

/** A ready-made task that needs no more than its name. `fits` is false if it has nothing to work on here. */
export type Offer = { id: string; about: string; fits: boolean; needsModel: boolean };

const PAGE = /\.(md|markdown)$/i;
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|scala|exs?|c|cc|cpp|dart)$/i;
const TEST = /(^|\/)(tests?|__tests__|specs?)\/|[._-](test|spec)\.\w+$|(^|\/)test_[^/]+$/i;
const LINTER_SETTINGS = /^(eslint\.config\.\w+|\.eslintrc(\.\w+)?|tsconfig\.json|\.?ruff\.toml|\.?mypy\.ini)$/;
const NOT_OURS = /(^|\/)(node_modules|vendor|third_party|dist|ai-tasks)\//;

export function countFiles(paths: readonly string[]): FileCounts {
  const own = paths.filter((path) => !NOT_OURS.test(path) && !isHidden(path));
  const code = own.filter((path) => SOURCE.test(path));
  const tests = code.filter((path) => TEST.test(path)).length;
  const linterSettings = own.filter((path) => LINTER_SETTINGS.test(path)).length;
  return { pages: own.filter((path) => PAGE.test(path)).length, sources: code.length - tests, tests, linterSettings };
}

export function describeFileCounts({ pages, sources, tests }: FileCounts): string {
  return `Found ${plural(pages, "Markdown file")}, ${plural(sources, "source file")} and ${plural(tests, "test file")}.`;
}

export function offersFor({ pages, sources, tests, linterSettings }: FileCounts): Offer[] {
  const prose = { fits: pages > 0, needsModel: true };
  const code = { fits: sources > 0 && tests > 0, needsModel: true };
  return [
    { id: "broken-links", about: "repairs links in Markdown, with no model", ...prose, fits: true, needsModel: false },
    { id: "proofread", about: "corrects spelling and grammar", ...prose },
    { id: "docs-drift", about: "finds docs that the code contradicts", ...prose, fits: pages > 0 && sources > 0 },
    {
      id: "docs-update",
      about: "documents new flags, options and functions",
      ...prose,
      fits: pages > 0 && sources > 0,
    },
    { id: "test-gaps", about: "adds tests for behaviour that has none", ...code },
    { id: "simplify", about: "removes dead and duplicated code", ...code },
    {
      id: "lint",
      about: "fixes what ESLint, Ruff, tsc or mypy reports",
      ...code,
      fits: code.fits && linterSettings > 0,
    },
  ];
}
