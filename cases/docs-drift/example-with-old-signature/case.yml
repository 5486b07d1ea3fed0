# The function now takes an object, so the example gives NaN.
findings:
  - unit: README.md
    rule: BROKEN_EXAMPLE
    quote: "paginate(orders, 2, 25)"
after:
  README.md:
    contains: ["page: 2", "size: 25"]
    lacks: ["orders, 2, 25"]
assertions:
  - "Does each finding name the contradicting code as a path with a line number, in src/paginate.js?"
