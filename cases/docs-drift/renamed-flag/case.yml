# One flag of three was renamed, with no alias.
findings:
  - unit: docs/command.md
    rule: STALE_NAME
    quote: "--out-dir"
after:
  docs/command.md:
    contains: ["`--destination`", "`--since`"]
    lacks: ["--out-dir"]
assertions:
  - "Does each finding name the contradicting code as a path with a line number, in shop/cli.py?"
