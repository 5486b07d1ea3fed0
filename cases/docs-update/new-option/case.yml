# Each option has a short section, with its default.
findings:
  - rule: UNDOCUMENTED
after:
  README.md: { contains: ["### `maxDelay`", "30000"] }
assertions:
  - Does the new section stand under Options, in the form of the other two, with no example?
