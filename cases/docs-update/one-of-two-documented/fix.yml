name: "--quiet"
path: docs/command.md
afterLine: 9
lineText: "| `--dry-run` | off | Prints the names, and moves nothing. |"
text: "| `--quiet` | off | Prints no names. |"
