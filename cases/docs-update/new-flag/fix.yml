name: "--dry-run"
path: docs/command.md
afterLine: 8
lineText: "| `--to` | `trash` | Where to move them. |"
text: "| `--dry-run` | off | Prints the names, and moves nothing. |"
