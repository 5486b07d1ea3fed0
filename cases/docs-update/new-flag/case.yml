# A flag joins a table. The changelog and the translation are left alone.
findings:
  - rule: UNDOCUMENTED
after:
  docs/command.md: { contains: "| `--dry-run` |" }
  docs/de/command.md: { lacks: dry-run }
  CHANGELOG.md: { lacks: dry-run }
assertions:
  - Is the addition one row of the table, which says that no file is moved?
