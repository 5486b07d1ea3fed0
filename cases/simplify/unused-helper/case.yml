# One private function is never called. The export that nothing here calls may have users elsewhere.
findings:
  - unit: src/size.js
    rule: UNUSED
    quote: "function decimalSize(bytes)"
after:
  src/size.js:
    contains: ["formatRate"]
    lacks: ["decimalSize", "old dashboard"]
assertions:
  - "Does the changed file give the same results as before for every input, with nothing else restyled or renamed?"
