import type { LoadedTarget } from "../../config/load-target.js";
import type { Invocation } from "../../runtime/session.js";
import { askChoices, type Choices, type TerminalUser } from "./ask-choices.js";
import { countFiles, describeFileCounts, type Offer, offersFor } from "./offer-tasks.js";
import type { Repository } from "./open-repository.js";
import { WorkingFiles } from "./project-files.js";
import { loadTargets } from "./write-target.js";

export type InitRequest = { uses?: string; newTask?: string; skipsCommands?: boolean; user?: TerminalUser };

/** All that was asked and read before any file is written. */
export type SetUpPlan = Choices & {
  isUsesChosen: boolean;
  offers: Offer[];
  targets: LoadedTarget[];
  files: WorkingFiles;
};

export async function planSetUp(
  { options, env }: Invocation,
  request: InitRequest,
  repository: Repository,
): Promise<SetUpPlan> {
  const { checkout, config, earlier } = repository;
  const files = await WorkingFiles.of(checkout);
  const targets = await loadTargets(repository);
  const fileCounts = countFiles(files.paths);
  const offers = offersFor(fileCounts);
  const newTasks = request.newTask === undefined ? [] : [request.newTask];
  const ownTasks = [...config.tasks.keys(), ...newTasks];
  const listed = [...new Set(targets.flatMap(({ entries }) => [...entries.keys()]))];
  if (!options.tasks) request.user?.say(describeFileCounts(fileCounts));
  const present = { ...earlier, ownTasks, listed };
  const chosen = await askChoices({ ...options, uses: request.uses }, offers, present, env, request.user);
  // With no target every task of the repository's own runs, and writing one must not switch those off.
  const tasks = [...new Set([...listed, ...chosen.tasks, ...(targets.length === 0 ? ownTasks : newTasks)])];
  const isUsesChosen = request.uses !== undefined || (earlier.uses !== undefined && chosen.uses !== earlier.uses);
  return { ...chosen, tasks, isUsesChosen, offers, targets, files };
}
