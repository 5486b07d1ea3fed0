# Carries out /reject, /dismiss and /redo. It runs no task code, and gets no model key.
name: ai-tasks review

on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

permissions: {}

jobs:
  respond:
    # This only saves runner time. Who may give a command is checked through the API.
    if: >-
      (github.event.issue.pull_request || startsWith(github.event.pull_request.head.ref, 'ai-tasks/')) &&
      (contains(github.event.comment.body, '/re') || contains(github.event.comment.body, '/di'))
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
