import { join, posix } from "node:path";
import { UserError } from "../../core/errors.js";
import { ancestors, fromTop } from "../../core/paths.js";
import type { Instance } from "../../instance/instance.js";
import type { InitFile, InitResult } from "../../report/init-text.js";
import { loadInstances } from "../../runtime/load-instances.js";
import { type Invocation, type Session, withSession } from "../../runtime/session.js";
import { findTranslations } from "../../tasks/translations.js";
import { commitStates } from "./commit-states.js";
import { explainTrials } from "./explain-trials.js";
import { keepToolsAway, readProject } from "./ignore/index.js";
import { nextSteps } from "./next-steps.js";
import { configInput, type Repository } from "./open-repository.js";
import type { InitRequest, SetUpPlan } from "./plan-set-up.js";
import type { WorkingFiles } from "./project-files.js";
import { findToolchains } from "./toolchains/index.js";
import type { Toolchain } from "./toolchains/toolchain.js";
import { runsCommands, tryCommands } from "./try-commands.js";
import { type Changes, joinChanges, markGenerated } from "./write-files.js";
import { writeTarget } from "./write-target.js";
import { nightlyPath, writeWorkflows } from "./write-workflows.js";

/** Writes the target, then the workflows that its tasks need, and then tries their commands. */
export async function setUp(
  invocation: Invocation,
  request: InitRequest,
  repository: Repository,
  plan: SetUpPlan,
): Promise<Changes & Pick<InitResult, "commands">> {
  const { top } = repository.checkout;
  const { targets, suggest } = invocation.options;
  const { uses, isUsesChosen, model, provider, baseUrl, files } = plan;
  const inputs = { config: configInput(repository.directory), model, provider, "base-url": baseUrl };
  const target = writeTarget(repository, plan.targets, { ...plan, name: targets?.[0] });

  return withSession(invocation, async (session) => {
    const { instances, problems } = await loadEnabled(invocation, session, repository);
    const running = instances.filter(runsCommands);
    const toolchains = await findToolchains(files, rootsOf(running));
    const known = problems.length === 0 ? toolchains : undefined;
    const workflows = writeWorkflows(top, { uses, isUsesChosen, inputs, toolchains: known }, suggest);
    const atTop = await keepToolsFromOurFiles(repository, request, files, [...workflows.files, ...target.files]);
    const below = await keepToolsFromStateBelow(top, files, rootsOf(instances));
    const written = joinChanges([target, workflows, markGenerated(top), atTop, below]);

    const trials = request.skipsCommands || running.length === 0 ? [] : await tryCommands(invocation, session, running);
    const { commands, next } = explainTrials(trials, toolchains);
    const steps = await stepsLeft(repository, plan, running, toolchains, written.files);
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
    tasks: hasOwnTasks ? posix.join(directory, "tasks") : undefined,
    ownFiles: ownFiles.map(({ path }) => path),
  });
}

/** A target's state lies in its root, where a project of a monorepo may run tools of its own. */
async function keepToolsFromStateBelow(top: string, files: WorkingFiles, roots: string[]): Promise<Changes> {
  const parts: Changes[] = [];
  for (const root of roots.filter(Boolean)) {
    const changes = await keepToolsAway(join(top, root), await readProject(files.below(root)), { ownFiles: [] });
    parts.push({
      files: changes.files.map((file) => ({ ...file, path: fromTop(root, file.path) })),
      next: changes.next.map((step) => `In ${root}: ${step}`),
    });
  }
  return joinChanges(parts);
}

async function stepsLeft(
  { checkout, earlier }: Repository,
  plan: SetUpPlan,
  running: Instance[],
  toolchains: Toolchain[],
  files: InitFile[],
): Promise<string[]> {
  const states = await commitStates(checkout, files);
  const hasToolchain = ({ root }: Instance): boolean =>
    toolchains.some(({ folder }) => ["", ...ancestors(root), root].includes(folder));
  return nextSteps({
    ...plan,
    model: plan.model ?? earlier.inputs.model,
    provider: plan.provider ?? earlier.inputs.provider,
    withoutInstall: running.filter((instance) => !hasToolchain(instance)).map(({ name }) => name),
    translations: [...(await findTranslations(plan.files))],
    isFirstSetUp: !earlier.hasWorkflow || states.get(nightlyPath(checkout.top)) === "new",
    hasUncommittedFiles: states.size > 0,
  });
}

function rootsOf(instances: Instance[]): string[] {
  return [...new Set(instances.map(({ root }) => root))];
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
