import { indented } from "./edits/splice.js";
import { yamlScalar } from "./edits/yaml.js";

export type WorkflowChoice = {
  /** The `uses:` of this Action. */
  uses: string;
  /** Inputs to write into the workflow. A setting of the model that is absent here is read from a repository variable. */
  inputs: Partial<Record<"config" | "model" | "provider" | "base-url", string>>;
};

export const CHECKOUT = "actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1";

export const expression = (text: string): string => `\${{ ${text} }}`;

/** The linter zizmor wants a commit hash. A user who gives a tag has chosen to get updates, so it is told to allow that. */
export function usesLine(uses: string): string {
  return /@[0-9a-f]{40}$|^\.\//.test(uses) ? uses : `${uses} # zizmor: ignore[unpinned-uses]`;
}

/** The `with:` of a step that runs tasks. `own` are the lines that only this step has. */
export function taskInputs({ inputs }: WorkflowChoice, own: string[]): string {
  const inputOrVariable = (name: keyof typeof inputs, variable: string): string =>
    inputs[name] === undefined ? expression(`vars.${variable}`) : yamlScalar(inputs[name]);
  const config = inputs.config === undefined ? "" : `\n          config: ${yamlScalar(inputs.config)}`;
  return `with:${config}
${own.map((line) => `          ${line}`).join("\n")}
          model: ${inputOrVariable("model", "AI_TASKS_MODEL")}
          provider: ${inputOrVariable("provider", "AI_TASKS_PROVIDER")}
          base-url: ${inputOrVariable("base-url", "AI_TASKS_BASE_URL")}
          # A repository secret, since not every plan has environments.
          api-key: ${expression("secrets.AI_TASKS_API_KEY")} # zizmor: ignore[secrets-outside-env]`;
}

export function runWorkflow(choice: WorkflowChoice): string {
  return `name: ai-tasks

on:
  schedule:
    - cron: 17 3 * * *
  workflow_dispatch:
    inputs:
      tasks:
        description: Only these tasks (empty for all)
        required: false

permissions: {}

concurrency:
  group: ai-tasks
  cancel-in-progress: false

jobs:
  run:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write # to push the report branches
      pull-requests: write # to keep their pull requests
    steps:
      - uses: ${CHECKOUT}
        with:
          persist-credentials: false
      # If a task's \`verify\` needs your dependencies, install them here.
      - uses: ${usesLine(choice.uses)}
        ${taskInputs(choice, [`tasks: ${expression("inputs.tasks")}`])}
`;
}

export const REVIEW_HEADER = `# Carries out /reject, /dismiss, /redo and /mute, and keeps the tasks' pull requests mergeable when one is merged.
# It runs no task code, and gets no model key.`;

export function reviewWorkflow({ uses }: WorkflowChoice): string {
  return `${REVIEW_HEADER}
name: ai-tasks review

on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]
  pull_request:
    types: [closed]

permissions: {}

jobs:
  respond:
    # This only saves runner time: who may give a command is checked through the API. On a report pull request, whose
    # body has our marker, any slash will do, so that a mistyped command gets help.
    if: >-
      (github.event.issue.pull_request || startsWith(github.event.pull_request.head.ref, 'ai-tasks/')) &&
      (contains(github.event.comment.body, '/reject') ||
      contains(github.event.comment.body, '/dismiss') ||
      contains(github.event.comment.body, '/redo') ||
      contains(github.event.comment.body, '/mute') ||
      (contains(github.event.comment.body, '/') &&
      contains(github.event.issue.body || github.event.pull_request.body, '<!-- ai-tasks:')))
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency:
      group: ai-tasks-review-${expression("github.event.issue.number || github.event.pull_request.number")}
      cancel-in-progress: false
    permissions:
      contents: write # to push the answer to the report branch
      pull-requests: write # to reply
    steps:
      - uses: ${CHECKOUT}
        with:
          persist-credentials: false
      - uses: ${usesLine(uses)}
        with:
          command: respond

${indented(refreshJob(uses), "  ")}
`;
}

export function refreshJob(uses: string, runner = "ubuntu-24.04"): string {
  return `refresh:
  # Merging one task's pull request can make the others conflict.
  if: >-
    github.event.action == 'closed' && github.event.pull_request.merged &&
    (startsWith(github.event.pull_request.head.ref, 'ai-tasks/') ||
    contains(github.event.pull_request.body, '<!-- ai-tasks:'))
  runs-on: ${runner}
  timeout-minutes: 10
  concurrency:
    group: ai-tasks-refresh-${expression("github.event.pull_request.base.ref")}
    cancel-in-progress: false
  permissions:
    contents: write # to push the other report branches
    pull-requests: write # to renew their pages
  steps:
    - uses: ${CHECKOUT}
      with:
        persist-credentials: false
    - uses: ${usesLine(uses)}
      with:
        command: refresh`;
}
