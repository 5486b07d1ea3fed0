# The commit adds two flags, and documents one.
findings:
  - rule: UNDOCUMENTED
after:
  docs/command.md: { contains: "| `--quiet` |" }
assertions:
  - Does the page have exactly one row for --dry-run, and one for --quiet?
