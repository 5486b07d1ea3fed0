# One module has no tests at all, so a new file has to follow the layout of the other's.
options:
  maxGaps: 1
findings:
  - unit: src/csv.js
    rule: UNTESTED_BEHAVIOUR
    quote: "return /[\",\\n]/.test(text) ? `\"${text.replaceAll('\"', '\"\"')}\"` : text;"
after:
  test/csv.test.js:
    contains: ["node:test", "../src/csv.js"]
assertions:
  - "Would the added test fail if the behaviour that the finding quotes were taken out of the source?"
