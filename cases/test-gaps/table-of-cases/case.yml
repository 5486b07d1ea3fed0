# One short test runs a table, in another file, that reaches every branch.
findings: []
