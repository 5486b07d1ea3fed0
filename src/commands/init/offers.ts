import { isHidden } from "../../core/paths.js";
import { plural } from "../../core/text.js";

export type Offer = {
  id: string;
  about: string;
  needsModel: boolean;
  runsTests: boolean /** Why it fits. */;
  fit: string;
};

type Survey = { pages: number; sources: number; tests: number };

const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|scala|exs?|c|cc|cpp|dart)$/i;
const TEST = /(^|\/)(tests?|__tests__|specs?)\/|[._-](test|spec)\.\w+$|(^|\/)test_[^/]+$/i;
const NOT_OURS = /(^|\/)(node_modules|vendor|third_party|dist|ai-tasks)\//;

const pages = (survey: Survey): string => plural(survey.pages, "Markdown file");
const sources = (survey: Survey): string => plural(survey.sources, "source file");
const tested = (survey: Survey): string | false =>
  survey.sources > 0 && survey.tests > 0 && `${sources(survey)}, ${plural(survey.tests, "test file")}`;

const CATALOGUE: (Omit<Offer, "fit"> & { fit(survey: Survey): string | false })[] = [
  { id: "broken-links", about: "repairs broken links in Markdown", needsModel: false, runsTests: false, fit: pages },
  {
    id: "proofread",
    about: "corrects spelling and grammar",
    needsModel: true,
    runsTests: false,
    fit: (survey) => survey.pages > 0 && pages(survey),
  },
  {
    id: "docs-drift",
    about: "finds what the docs say and the code contradicts",
    needsModel: true,
    runsTests: false,
    fit: (survey) => survey.pages > 0 && survey.sources > 0 && `${pages(survey)}, ${sources(survey)}`,
  },
  { id: "test-gaps", about: "adds tests for behaviour that has none", needsModel: true, runsTests: true, fit: tested },
  { id: "simplify", about: "removes dead and duplicated code", needsModel: true, runsTests: true, fit: tested },
];

/** The ready-made tasks that need no more than their name. `fit` is "" for one that has nothing to work on here. */
export function offersFor(paths: readonly string[]): Offer[] {
  const own = paths.filter((path) => !NOT_OURS.test(path) && !isHidden(path));
  const code = own.filter((path) => SOURCE.test(path));
  const tests = code.filter((path) => TEST.test(path)).length;
  const survey = {
    pages: own.filter((path) => /\.(md|markdown)$/i.test(path)).length,
    sources: code.length - tests,
    tests,
  };
  return CATALOGUE.map((offer) => ({ ...offer, fit: offer.fit(survey) || "" }));
}
