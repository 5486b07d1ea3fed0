# One import is unused. The doctest in the same file must stay as it is.
findings:
  - unit: stats/summary.py
    rule: UNUSED
    quote: "import itertools"
after:
  stats/summary.py:
    contains: [">>> spread([1, 2, 4, 8, 9])", "import median"]
    lacks: ["itertools"]
