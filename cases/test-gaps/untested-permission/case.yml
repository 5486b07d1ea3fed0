# No test gives a locked document to its owner.
findings:
  - unit: src/access.js
    rule: UNTESTED_BEHAVIOUR
    quote: "if (document.locked) return false;"
after:
  test/access.test.js:
    contains: ["an admin may edit anything"]
assertions:
  - "Was a test added in which a member is refused a locked document that they own?"
  - "Would the added test fail if the behaviour that the finding quotes were taken out of the source?"
