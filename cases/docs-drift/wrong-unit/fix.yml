- path: docs/deploying.md
  oldText: "in milliseconds"
  newText: "in seconds"
