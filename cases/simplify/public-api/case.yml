# Even with unusedExports on, what the package's entry point exposes has users elsewhere.
options:
  unusedExports: true
findings: []
