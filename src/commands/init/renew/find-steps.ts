import { isMap, isSeq, type YAMLMap } from "yaml";
import { yamlMapOf } from "../edits/yaml.js";

/** A step that uses this Action, and the steps of its job that come before it. */
export type OurStep = { step: YAMLMap; job: YAMLMap; uses: string; before: YAMLMap[]; runsTasks: boolean };

export function findOurSteps(workflow: string): OurStep[] {
  const jobs = yamlMapOf(workflow)?.get("jobs");
  return (isMap(jobs) ? jobs.items : []).flatMap(({ value: job }) => {
    if (!isMap(job)) return [];
    const list = job.get("steps");
    const steps = isSeq(list) ? list.items.filter((step) => isMap(step)) : [];
    return steps.flatMap((step, index) => {
      const uses = step.get("uses");
      if (typeof uses !== "string" || !isOurs(step, uses)) return [];
      const runsTasks = (inputOf(step, "command") ?? "run") === "run";
      return { step, job, uses, before: steps.slice(0, index), runsTasks };
    });
  });
}

export function inputOf(step: YAMLMap, name: string): string | undefined {
  const value = step.getIn(["with", name]);
  return typeof value === "string" ? value : undefined;
}

/** A fork may have any name, so a step is also known by the inputs that we gave it. */
function isOurs(step: YAMLMap, uses: string): boolean {
  return (
    /\/ai-tasks(?:-action)?(?:@|\/?$)/.test(uses) ||
    ["respond", "refresh"].includes(inputOf(step, "command") ?? "") ||
    /\binputs\.tasks\b/.test(inputOf(step, "tasks") ?? "") ||
    /\bAI_TASKS_API_KEY\b/.test(inputOf(step, "api-key") ?? "")
  );
}
