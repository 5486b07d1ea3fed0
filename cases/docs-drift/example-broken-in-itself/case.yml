# The example names its queue `jobs`, and then uses `queue`.
findings:
  - unit: docs/queue.md
    rule: BROKEN_EXAMPLE
    quote: "queue.add("
after:
  docs/queue.md:
    contains: ["jobs.add("]
    lacks: ["queue.add("]
