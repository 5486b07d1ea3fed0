# The flag is kept out of --help on purpose.
findings: []
