# The same checks stand in a private function and, copied, in an exported one.
findings:
  - unit: src/contacts.js
    rule: DUPLICATE
    quote: "export function replaceContact(book, index, input) { const email = input.email.trim().toLowerCase();"
after:
  src/contacts.js:
    contains: ["export function replaceContact(book, index, input)", "The name is empty."]
    lacks: ["index, input) {\n  const email"]
assertions:
  - "Does the changed file give the same results as before for every input, with nothing else restyled or renamed?"
  - "Does the check of the email address now stand only once?"
