# Each wrong word is a real one, so no spelling checker sees it. The other "it's" is right.
findings:
  - unit: docs/caching.md
    rule: SPELLING
    quote: "keeps it's own"
  - unit: docs/caching.md
    rule: SPELLING
    quote: "slower then"
after:
  docs/caching.md:
    contains: ["keeps its own", "when it's older", "slower than"]
