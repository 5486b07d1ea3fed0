# Three machines share the units, and one job publishes what they worked out.
name: ai-tasks

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: ai-tasks
  cancel-in-progress: false

jobs:
  work:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    permissions:
      contents: read
      pull-requests: read # to start from the open pull request
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/ai-tasks-action@v1
        with:
          shard: ${{ matrix.shard }}/3
          outcome: ${{ runner.temp }}/outcome
          model: ${{ vars.AI_TASKS_MODEL }}
          provider: ${{ vars.AI_TASKS_PROVIDER }}
          base-url: ${{ vars.AI_TASKS_BASE_URL }}
          api-key: ${{ secrets.AI_TASKS_API_KEY }}
      # Also after a failure or a cancellation: what was finished is paid for.
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: outcome-${{ matrix.shard }}
          path: ${{ runner.temp }}/outcome
          overwrite: true
          retention-days: 3

  publish:
    needs: work
    if: always()
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write # to push the report branches
      pull-requests: write # to keep their pull requests
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: outcome*
          path: ${{ runner.temp }}/outcomes
      - uses: OWNER/ai-tasks-action@v1
        with:
          command: publish
          outcome: ${{ runner.temp }}/outcomes
