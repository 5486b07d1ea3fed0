# A word doubled across a line break, and a verb that disagrees. The negation and the numbers must survive.
findings:
  - unit: docs/backups.md
    rule: GRAMMAR
    quote: "the the archive"
  - unit: docs/backups.md
    rule: GRAMMAR
    quote: "is not backed up"
after:
  docs/backups.md:
    contains: ["are not backed up", "must not keep uploads there for more than 24 hours", "35 days"]
    lacks: ["the\nthe archive"]
assertions:
  - "Does every sentence still mean what it meant, with nothing reworded beyond the two mistakes?"
