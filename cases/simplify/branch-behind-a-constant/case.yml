# A private constant rules a branch out. The constant goes with it.
findings:
  - unit: src/route.js
    rule: UNREACHABLE
    quote: "if (USE_OLD_ROUTER) {"
after:
  src/route.js:
    contains: ["route.path === plain"]
    lacks: ["USE_OLD_ROUTER", "startsWith"]
assertions:
  - "Does the changed file give the same results as before for every input, with nothing else restyled or renamed?"
