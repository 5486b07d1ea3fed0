import type { Choices } from "./ask-choices.js";
import type { Offer } from "./offer-tasks.js";

/** What only the user can do, in the order in which to do it. `withoutInstall` are tasks whose commands we know no steps for. */
export function nextSteps(
  { tasks, model, provider }: Choices,
  offers: readonly Offer[],
  withoutInstall: string[],
): string[] {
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
    "Commit and push these files. The tasks then run every night.\nTo run them now: Actions > ai-tasks > Run workflow.",
    "CI does not start by itself on a pull request that the job's token opened.\n" +
      "Approve its runs there, or pass a GitHub App's or a personal token as the input github-token.",
    "In a public repository, GitHub stops a schedule after 60 days with no activity.\n" +
      "If that happens, switch it on again: Actions > ai-tasks > Enable workflow.",
  ];
  return steps.filter((step) => step !== false);
}
