import { isMap } from "yaml";
import { indentAt, insertBelow, splice } from "../edits/splice.js";
import { addToMap, rangeOf, yamlMapOf } from "../edits/yaml.js";
import { REVIEW_HEADER, refreshJob } from "../workflows.js";
import { findOurSteps } from "./find-steps.js";

const FIRST_HEADER = "# Carries out /reject, /dismiss and /redo. It runs no task code, and gets no model key.";
const startsOn = (command: string): string => `contains(github.event.comment.body, '/${command}') ||`;

/**
 * Adds what the review workflow of 1.0.0 lacks: `/mute`, and the job `refresh`. A workflow that has either is a later
 * one, from which a person took the other. Undefined where it is written in a form that we do not edit.
 */
export function withMuteAndRefresh(workflow: string): string | undefined {
  const root = yamlMapOf(workflow);
  const [respond] = findOurSteps(workflow);
  if (!root || !respond || /\/mute\b|\brefresh\b/.test(workflow)) return workflow;
  const triggers = root.get("on");
  if (!isMap(triggers) || triggers.has("pull_request")) return undefined;

  // The new job runs where a person has put the old one.
  const { start, end } = rangeOf(workflow, respond.job.get("runs-on", true));
  const runner = /^.+$/.exec(workflow.slice(start, end))?.[0];
  if (runner === undefined) return undefined;
  const withJob = addToMap(workflow, root.get("jobs"), `\n${refreshJob(respond.uses, runner)}`);
  let text = withJob && addToMap(withJob, yamlMapOf(withJob)?.get("on"), "pull_request:\n  types: [closed]");
  if (!text) return undefined;

  const redo = text.indexOf(`${startsOn("redo")}`);
  if (redo >= 0) text = insertBelow(text, redo, indentAt(text, redo) + startsOn("mute"));
  const header = text.indexOf(FIRST_HEADER);
  return header < 0 ? text : splice(text, header, header + FIRST_HEADER.length, REVIEW_HEADER);
}
