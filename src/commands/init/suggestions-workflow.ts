import { CHECKOUT, expression, taskInputs, usesLine, type WorkflowChoice } from "./workflows.js";

export function suggestionsWorkflow(choice: WorkflowChoice): string {
  const uses = usesLine(choice.uses);
  return `# Reviews what a pull request changes, and offers each checked fix as a suggestion.
name: ai-tasks suggestions

on:
  pull_request:
  pull_request_review_comment:
    types: [created]
  # A fork's pull request gets no key and may not write, so it only gets annotations. Start its review by hand.
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the pull request
        required: true

permissions: {}

jobs:
  suggest:
    if: github.event_name != 'pull_request_review_comment'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    concurrency:
      group: ai-tasks-suggest-${expression("github.event.pull_request.number || inputs.pull-request")}
      cancel-in-progress: false
    permissions:
      contents: read
      pull-requests: write # to post the review
    steps:
      - uses: ${CHECKOUT}
        with:
          persist-credentials: false
      # If a task's \`verify\` needs your dependencies, install them here.
      - uses: ${uses}
        ${taskInputs(choice, ["suggest: true", `pull-request: ${expression("inputs.pull-request")}`])}

  reject:
    # This only saves runner time: who may reject is checked through the API. The workflow "ai-tasks review" answers
    # comments that are no replies, and those on the tasks' own pull requests.
    if: >-
      github.event_name == 'pull_request_review_comment' && contains(github.event.comment.body, '/reject') &&
      github.event.pull_request.head.repo.full_name == github.event.pull_request.base.repo.full_name &&
      !startsWith(github.event.pull_request.head.ref, 'ai-tasks/')
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency:
      group: ai-tasks-review-${expression("github.event.pull_request.number")}
      cancel-in-progress: false
    permissions:
      contents: write # to keep the rejection where the nightly run finds it
      pull-requests: write # to reply
    steps:
      - uses: ${CHECKOUT}
        with:
          persist-credentials: false
      - uses: ${uses}
        with:
          command: respond
`;
}
