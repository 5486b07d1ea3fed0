tasks:
  broken-links: {}
  settings-table: {}
  spelling:
    commit: { prefix: docs }
