# The second example uses a name that only the first defines, and one that is the reader's own.
findings: []
