import { plural } from "../../core/text.js";
import type { Offer } from "./offer-tasks.js";

type SetUp = {
  tasks: string[];
  offers: readonly Offer[];
  model?: string;
  provider?: string;
  /** The tasks that run commands in a project for which we know no install step. */
  withoutInstall: string[];
  translations: string[];
  /** No nightly workflow has been committed yet, so the repository's settings are still to be made. */
  isFirstSetUp: boolean;
  hasUncommittedFiles: boolean;
};

const READ_PAGES = ["proofread", "docs-drift"];

/** What only the user can do, in the order in which to do it. */
export function nextSteps(setUp: SetUp): string[] {
  const { tasks, withoutInstall, translations, isFirstSetUp, hasUncommittedFiles } = setUp;
  const steps = [
    stepForModel(setUp),
    isFirstSetUp &&
      'Switch on "Allow GitHub Actions to create and approve pull requests".\nIt is under Settings > Actions > General.',
    withoutInstall.length > 0 &&
      `If the commands of ${withoutInstall.join(" and ")} need anything installed, add those steps to ai-tasks.yml.`,
    translations.length > 0 &&
      tasks.some((id) => READ_PAGES.includes(id)) &&
      `By default ${plural(translations.length, "translation")}, such as ${translations[0]}, will go to no model.\n` +
        "To have translations checked, give the task an include of your own in the target.",
    hasUncommittedFiles &&
      "Commit and push these files. The tasks then run every night.\nTo run them now: Actions > ai-tasks > Run workflow.",
    isFirstSetUp &&
      "CI does not start by itself on a pull request that the job's token opened.\n" +
        "Approve its runs there, or pass a GitHub App's or a personal token as the input github-token.",
    hasUncommittedFiles &&
      "In a public repository, GitHub stops a schedule after 60 days with no activity.\n" +
        "If that happens, switch it on again: Actions > ai-tasks > Enable workflow.",
  ];
  return steps.filter((step) => step !== false);
}

function stepForModel({ tasks, offers, model, provider, isFirstSetUp }: SetUp): string | false {
  const chosen = offers.filter(({ id }) => tasks.includes(id));
  const needsModel = chosen.length < tasks.length || chosen.some((offer) => offer.needsModel);
  const settings =
    `the secret AI_TASKS_API_KEY${model ? "" : " and the variable AI_TASKS_MODEL"}.\n` +
    "The place for that is Settings > Secrets and variables > Actions.";
  if (!needsModel) return isFirstSetUp && `Before you enable a task that needs a model, add ${settings}`;
  const otherProvider = provider ? "" : "\nFor a provider other than OpenAI, also add the variable AI_TASKS_PROVIDER.";
  return `${isFirstSetUp ? "Add" : "If you have not yet, add"} ${settings}${otherProvider}`;
}
