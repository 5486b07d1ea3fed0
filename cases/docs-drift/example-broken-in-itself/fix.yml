- path: docs/queue.md
  oldText: "queue.add("
  newText: "jobs.add("
