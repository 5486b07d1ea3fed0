import { withoutBom } from "../../core/text.js";
import { UNKNOWN_USES } from "./ask-choices.js";
import { yamlMapOf } from "./edits/yaml.js";
import { withInputs, withUses } from "./renew/action-steps.js";
import { findOurSteps, inputOf, type OurStep } from "./renew/find-steps.js";
import { stepsFor, withInstallSteps } from "./renew/install-steps.js";
import { withMuteAndRefresh } from "./renew/review-workflow.js";
import { suggestionsWorkflow } from "./suggestions-workflow.js";
import type { Toolchain } from "./toolchains/toolchain.js";
import { reviewWorkflow, runWorkflow, type WorkflowChoice } from "./workflows.js";
import { type Changes, editFile, isThere, joinChanges, textToEdit } from "./write-files.js";

/** `toolchains` is undefined where a task could not be loaded, so that nobody knows what it needs. */
export type WorkflowPlan = WorkflowChoice & { isUsesChosen: boolean; toolchains?: Toolchain[] };

/** What an earlier run of init, or a person, has put in the workflows. */
export type Earlier = { hasWorkflow: boolean; uses?: string; inputs: WorkflowChoice["inputs"] };

const INPUTS = ["config", "model", "provider", "base-url"] as const;
const RUN = "ai-tasks";
const REVIEW = "ai-tasks-review";
const SUGGESTIONS = "ai-tasks-suggestions";

export function readEarlier(top: string): Earlier {
  const steps = [RUN, REVIEW].flatMap((name) => ourStepsIn(top, pathOf(top, name)));
  const step = steps.find(({ runsTasks }) => runsTasks)?.step;
  const given = INPUTS.map((name) => [name, step && inputOf(step, name)]);
  return {
    hasWorkflow: isThere(top, pathOf(top, RUN)),
    uses: steps.find(({ uses }) => uses !== UNKNOWN_USES)?.uses,
    inputs: Object.fromEntries(given.filter(([, value]) => value && !value.includes("${{"))),
  };
}

/** Writes the workflows that are missing. In the others it changes only what is ours, or what the user has just chosen. */
export function writeWorkflows(top: string, plan: WorkflowPlan, addsSuggestions = false): Changes {
  const suggests = addsSuggestions || isThere(top, pathOf(top, SUGGESTIONS));
  // A new workflow begins with the nightly one's model. What was chosen now is then set, as in any other.
  const asNightly = { uses: plan.uses, inputs: readEarlier(top).inputs };
  const { files, next } = joinChanges([
    writeWorkflow(top, RUN, runWorkflow(plan), (text) => renewTaskSteps(text, plan)),
    writeWorkflow(top, REVIEW, reviewWorkflow(plan), (text) => renewReview(text, plan)),
    ...(suggests
      ? [writeWorkflow(top, SUGGESTIONS, suggestionsWorkflow(asNightly), (text) => renewTaskSteps(text, plan))]
      : []),
  ]);
  const lacksOwner = files.some(({ path }) => ourStepsIn(top, path).some(({ uses }) => uses === UNKNOWN_USES));
  const onOwner =
    "In the workflows, replace OWNER with the owner of the ai-tasks-action repository. This does it:\n" +
    "ai-tasks init --uses <owner>/ai-tasks-action@v1";
  return { files, next: lacksOwner ? [onOwner, ...next] : next };
}

/** `left` is what could not be done, each as the rest of a sentence that begins with the file's path. */
type Renewed = { text?: string; left: string[] };

function writeWorkflow(top: string, name: string, fresh: string, renew: (text?: string) => Renewed): Changes {
  const path = pathOf(top, name);
  let renewed: Renewed | undefined;
  const file = editFile(top, path, (old) => {
    const text = old || fresh;
    if (findOurSteps(text).length === 0) return undefined;
    const result = renew(text);
    if (!yamlMapOf(result.text ?? "")) return undefined;
    renewed = result;
    return result.text;
  });
  const { left } = file && renewed ? renewed : renew();
  return { files: [file ?? { path, action: "kept" }], next: left.map((rest) => `${path} ${rest}`) };
}

const LACKS_CHOICE =
  "is not as init wrote it, so it lacks what you chose now. Edit it, or delete it and run this again.";
const LACKS_STEPS =
  "has changes of yours, so its steps were left. The tasks' commands need these before ai-tasks runs:";

/** With no text, this says what a workflow that we cannot edit goes without. */
function renewTaskSteps(old: string | undefined, plan: WorkflowPlan): Renewed {
  const { uses, isUsesChosen, inputs, toolchains } = plan;
  if (old === undefined) {
    const { config: _, ...ofModel } = inputs;
    const hasChoice = isUsesChosen || Object.values(ofModel).some(Boolean);
    const steps = stepsFor(toolchains ?? []);
    return { left: [...(hasChoice ? [LACKS_CHOICE] : []), ...(steps ? [`${LACKS_STEPS}\n${steps}`] : [])] };
  }
  const pointed = withUses(old, uses, isUsesChosen);
  const chosen = withInputs(pointed, inputs);
  const { text, notAdded } = toolchains ? withInstallSteps(chosen ?? pointed, toolchains) : { text: chosen ?? pointed };
  return { text, left: [...(chosen ? [] : [LACKS_CHOICE]), ...(notAdded ? [`${LACKS_STEPS}\n${notAdded}`] : [])] };
}

function renewReview(old: string | undefined, { uses, isUsesChosen }: WorkflowPlan): Renewed {
  if (old === undefined) return { left: isUsesChosen ? [LACKS_CHOICE] : [] };
  const pointed = withUses(old, uses, isUsesChosen);
  const text = withMuteAndRefresh(pointed);
  const lacks = "lacks /mute and the job refresh. To get them, delete it and run this again.";
  return { text: text ?? pointed, left: text ? [] : [lacks] };
}

export function nightlyPath(top: string): string {
  return pathOf(top, RUN);
}

function pathOf(top: string, name: string): string {
  const yamlPath = `.github/workflows/${name}.yaml`;
  return isThere(top, yamlPath) ? yamlPath : `.github/workflows/${name}.yml`;
}

function ourStepsIn(top: string, path: string): OurStep[] {
  return findOurSteps(withoutBom(textToEdit(top, path) ?? ""));
}
