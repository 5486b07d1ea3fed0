# Reviews what a pull request changes, and offers each checked fix as a suggestion.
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
      group: ai-tasks-suggest-${{ github.event.pull_request.number || inputs.pull-request }}
      cancel-in-progress: false
    permissions:
      contents: read
      pull-requests: write # to post the review
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # If a task's `verify` needs your dependencies, install them here.
      - uses: OWNER/ai-tasks-action@v1 # zizmor: ignore[unpinned-uses]
        with:
          suggest: true
          pull-request: ${{ inputs.pull-request }}
          model: ${{ vars.AI_TASKS_MODEL }}
          provider: ${{ vars.AI_TASKS_PROVIDER }}
          base-url: ${{ vars.AI_TASKS_BASE_URL }}
          # A repository secret, since not every plan has environments.
          api-key: ${{ secrets.AI_TASKS_API_KEY }} # zizmor: ignore[secrets-outside-env]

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
      group: ai-tasks-review-${{ github.event.pull_request.number }}
      cancel-in-progress: false
    permissions:
      contents: write # to keep the rejection where the nightly run finds it
      pull-requests: write # to reply
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: OWNER/ai-tasks-action@v1 # zizmor: ignore[unpinned-uses]
        with:
          command: respond
