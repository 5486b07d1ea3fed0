# One page of three is about settings, and it is reStructuredText.
findings:
  - rule: UNDOCUMENTED
after:
  docs/settings.rst: { contains: ["``SHELF_HOST``\n    ", "``localhost``"] }
  README.md: { lacks: SHELF_HOST }
