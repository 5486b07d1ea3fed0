import { isScalar } from "yaml";
import { UNKNOWN_USES } from "../ask-choices.js";
import { endOfLine, splice } from "../edits/splice.js";
import { addToMap, rangeOf, yamlScalar } from "../edits/yaml.js";
import { usesLine, type WorkflowChoice } from "../workflows.js";
import { findOurSteps } from "./find-steps.js";

const OUR_WAIVER = /^\s*# zizmor: ignore\[unpinned-uses\]\s*$/;

/** Points our steps at `uses`: all of them if the user has just chosen it, and else those that still say OWNER. */
export function withUses(workflow: string, uses: string, isChosen: boolean): string {
  const outdated = findOurSteps(workflow).filter(
    (each) => each.uses !== uses && (isChosen || each.uses === UNKNOWN_USES),
  );
  // From the last to the first, so that the positions hold.
  return outdated.reduceRight((text, { step }) => {
    const { start, end } = rangeOf(text, step.get("uses", true));
    const rest = text.slice(end, endOfLine(text, end));
    const isRestOurs = rest === "" || OUR_WAIVER.test(rest);
    return isRestOurs ? splice(text, start, end + rest.length, usesLine(uses)) : splice(text, start, end, uses);
  }, workflow);
}

/** Sets these inputs in each step that runs tasks. Undefined if one is written in a form that we do not edit. */
export function withInputs(workflow: string, inputs: WorkflowChoice["inputs"]): string | undefined {
  let text: string | undefined = workflow;
  for (const [name, value] of Object.entries(inputs)) {
    if (text === undefined || value === undefined) continue;
    const steps = findOurSteps(text).filter(({ runsTasks }) => runsTasks);
    for (const { step } of steps.toReversed()) {
      const old = step.getIn(["with", name], true);
      if (text === undefined || (isScalar(old) && old.value === value)) continue;
      const { start, end } = rangeOf(text, old);
      if (old === undefined) text = addToMap(text, step.get("with"), `${name}: ${yamlScalar(value)}`);
      else text = isScalar(old) && start < end ? splice(text, start, end, yamlScalar(value)) : undefined;
    }
  }
  return text;
}
