# Two slips in prose. The same misspelling in a command is the name of a real flag, and must stay.
findings:
  - unit: docs/install.md
    rule: SPELLING
    quote: "seperate"
  - unit: docs/install.md
    rule: SPELLING
    quote: "will recieve new"
after:
  docs/install.md:
    contains: ["is separate from", "will receive new", "register --recieve-updates", "`--recieve-updates`"]
