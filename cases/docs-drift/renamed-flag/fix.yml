- path: docs/command.md
  oldText: "--out-dir"
  newText: "--destination"
