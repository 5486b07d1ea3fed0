# Carries out /reject, /dismiss, /redo and /mute, and keeps the tasks' pull requests mergeable when one is merged.
# It runs no task code, and gets no model key.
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
      group: ai-tasks-review-${{ github.event.issue.number || github.event.pull_request.number }}
      cancel-in-progress: false
    permissions:
      contents: write # to push the answer to the report branch
      pull-requests: write # to reply
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/ai-tasks-action@v1
        with:
          command: respond

  refresh:
    # Merging one task's pull request can make the others conflict.
    if: >-
      github.event.action == 'closed' && github.event.pull_request.merged &&
      (startsWith(github.event.pull_request.head.ref, 'ai-tasks/') ||
      contains(github.event.pull_request.body, '<!-- ai-tasks:'))
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency:
      group: ai-tasks-refresh-${{ github.event.pull_request.base.ref }}
      cancel-in-progress: false
    permissions:
      contents: write # to push the other report branches
      pull-requests: write # to renew their pages
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/ai-tasks-action@v1
        with:
          command: refresh
