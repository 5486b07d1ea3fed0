# The misspellings are examples, quoted output and code.
findings: []
