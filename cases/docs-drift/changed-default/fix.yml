- path: docs/retries.md
  oldText: "up to 3"
  newText: "up to 5"
