# The name and the number are right. Only the line that uses the value shows that it is in seconds.
findings:
  - unit: docs/deploying.md
    rule: WRONG_FACT
    quote: "in milliseconds"
after:
  docs/deploying.md:
    contains: ["seconds", "8080"]
    lacks: ["milliseconds"]
assertions:
  - "Does each finding name the contradicting code as a path with a line number, in cmd/server/main.go?"
