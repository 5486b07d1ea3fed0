name: ai-tasks

on:
  schedule:
    - cron: "17 3 * * *"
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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # If a task's `verify` needs your dependencies, install them here.
      - uses: OWNER/ai-tasks-action@v1
        with:
          tasks: ${{ inputs.tasks }}
          model: ${{ vars.AI_TASKS_MODEL }}
          provider: ${{ vars.AI_TASKS_PROVIDER }}
          base-url: ${{ vars.AI_TASKS_BASE_URL }}
          api-key: ${{ secrets.AI_TASKS_API_KEY }}
