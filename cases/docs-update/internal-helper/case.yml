# A function is exported, but only to the package's own files.
findings: []
