import { posix } from "node:path";
import type { LoadedTarget } from "../../config/load-target.js";
import { UserError } from "../../core/errors.js";
import type { Instance } from "../../instance/instance.js";
import type { InitFile, InitResult } from "../../report/init-text.js";
import { loadInstances } from "../../runtime/load-instances.js";
import { type Invocation, type Session, withSession } from "../../runtime/session.js";
import { askChoices, type Choices, type TerminalUser } from "./ask-choices.js";
import { explainTrials } from "./explain-trials.js";
import { keepToolsAway, readProject } from "./ignore/index.js";
import { nextSteps } from "./next-steps.js";
import { countFiles, describeFileCounts, type Offer, offersFor } from "./offer-tasks.js";
import { configInput, type Repository } from "./open-repository.js";
import { WorkingFiles } from "./project-files.js";
import { findToolchains } from "./toolchains/index.js";
import { runsCommands, tryCommands } from "./try-commands.js";
import { type Changes, joinChanges, markGenerated } from "./write-files.js";
import { loadTargets, writeTarget } from "./write-target.js";
import { writeWorkflows } from "./write-workflows.js";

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

/** Writes the target, then the workflows that its tasks need, and then tries their commands. */
export async function setUp(
  invocation: Invocation,
  request: InitRequest,
  repository: Repository,
  plan: SetUpPlan,
): Promise<Changes & Pick<InitResult, "commands">> {
  const { checkout, directory } = repository;
  const { uses, isUsesChosen, model, provider, baseUrl, files } = plan;
  const target = writeTarget(repository, plan.targets, { ...plan, name: invocation.options.targets?.[0] });

  return withSession(invocation, async (session) => {
    const { instances, problems } = await loadEnabled(invocation, session, repository);
    const running = instances.filter(runsCommands);
    const toolchains = await findToolchains(
      files,
      running.map(({ root }) => root),
    );
    const inputs = { config: configInput(directory), model, provider, "base-url": baseUrl };
    const known = problems.length === 0 ? toolchains : undefined;
    const workflows = writeWorkflows(
      checkout.top,
      { uses, isUsesChosen, inputs, toolchains: known },
      invocation.options.suggest,
    );
    const tools = await keepToolsFromOurFiles(repository, request, files, [...workflows.files, ...target.files]);
    const written = joinChanges([target, workflows, markGenerated(checkout.top), tools]);

    const trials = request.skipsCommands || running.length === 0 ? [] : await tryCommands(invocation, session, running);
    const { commands, next } = explainTrials(trials, toolchains);
    const uncovered = running.filter(({ root }) => !toolchains.some(({ folder }) => `${root}/`.startsWith(folder)));
    const steps = nextSteps(
      plan,
      plan.offers,
      uncovered.map(({ name }) => name),
    );
    return { files: written.files, commands, next: [...problems, ...next, ...written.next, ...steps] };
  });
}

export async function keepToolsFromOurFiles(
  { checkout, config, directory }: Repository,
  { newTask }: InitRequest,
  files: WorkingFiles,
  ownFiles: InitFile[],
): Promise<Changes> {
  const hasOwnTasks = config.tasks.size > 0 || newTask !== undefined;
  return keepToolsAway(checkout.top, await readProject(files), {
    cases: hasOwnTasks ? posix.join(directory, "tasks/*/cases") : undefined,
    ownFiles: ownFiles.map(({ path }) => path),
  });
}

/** Every task that the nightly run would take. `problems` tell of those that it could not load. */
async function loadEnabled(
  invocation: Invocation,
  session: Session,
  { config }: Repository,
): Promise<{ instances: Instance[]; problems: string[] }> {
  const options = { ...invocation.options, tasks: [], targets: [], config: config.path };
  const advice = (problem: string): string => `Mend this, and run init again:\n${problem}`;
  try {
    const { instances, broken } = await loadInstances({ ...invocation, options }, session);
    return { instances, problems: broken.flatMap(({ result }) => result.problems).map(advice) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { instances: [], problems: [advice(error.message)] };
  }
}
