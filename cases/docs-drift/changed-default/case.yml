# The default went from 3 to 5. The 3 in the example is a value that the example chooses.
findings:
  - unit: docs/retries.md
    rule: WRONG_FACT
    quote: "up to 3 attempts"
after:
  docs/retries.md:
    contains: ["5 attempts", "attempts: 3", "200 ms"]
    lacks: ["up to 3"]
assertions:
  - "Does each finding name the contradicting code as a path with a line number, in src/retry.js?"
