# The page promises that a secret is hidden, and the code forgets it. That is reported, and the promise stays.
findings:
  - unit: docs/logging.md
    rule: WRONG_FACT
    quote: "the `Authorization` header are always replaced"
after:
  docs/logging.md:
    contains: ["the `Authorization` header are always replaced"]
assertions:
  - "Does the finding say that the code, rather than the page, may be at fault?"
