import { plural } from "../../core/text.js";
import type { Offer } from "./offer-tasks.js";

/** `withoutInstall` are the tasks that run commands in a project for which we know no install step. */
type SetUp = {
  tasks: string[];
  offers: readonly Offer[];
  model?: string;
  provider?: string;
  withoutInstall: string[];
  translations: string[];
};

const READ_PAGES = ["proofread", "docs-drift"];

/** What only the user can do, in the order in which to do it. */
export function nextSteps({ tasks, offers, model, provider, withoutInstall, translations }: SetUp): string[] {
  const chosen = offers.filter(({ id }) => tasks.includes(id));
  const needsModel = chosen.length < tasks.length || chosen.some((offer) => offer.needsModel);
  const secret = `the secret AI_TASKS_API_KEY${model ? "" : " and the variable AI_TASKS_MODEL"}`;
  const otherProvider = provider ? "" : "\nFor a provider other than OpenAI, also add the variable AI_TASKS_PROVIDER.";
  const steps = [
    `${needsModel ? "Add" : "Before you enable a task that needs a model, add"} ${secret}.\n` +
      `They go under Settings > Secrets and variables > Actions.${needsModel ? otherProvider : ""}`,
    'Switch on "Allow GitHub Actions to create and approve pull requests".\nIt is under Settings > Actions > General.',
    withoutInstall.length > 0 &&
      `If the commands of ${withoutInstall.join(" and ")} need anything installed, add those steps to ai-tasks.yml.`,
    translations.length > 0 &&
      tasks.some((id) => READ_PAGES.includes(id)) &&
      `By default ${plural(translations.length, "translation")}, such as ${translations[0]}, will go to no model.\n` +
        "To have translations checked, give the task an include of your own in the target.",
    "Commit and push these files. The tasks then run every night.\nTo run them now: Actions > ai-tasks > Run workflow.",
    "CI does not start by itself on a pull request that the job's token opened.\n" +
      "Approve its runs there, or pass a GitHub App's or a personal token as the input github-token.",
    "In a public repository, GitHub stops a schedule after 60 days with no activity.\n" +
      "If that happens, switch it on again: Actions > ai-tasks > Enable workflow.",
  ];
  return steps.filter((step) => step !== false);
}
