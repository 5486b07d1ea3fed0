- path: docs/backups.md
  oldText: "the archive into"
  newText: "archive into"
- path: docs/backups.md
  oldText: "is not backed"
  newText: "are not backed"
