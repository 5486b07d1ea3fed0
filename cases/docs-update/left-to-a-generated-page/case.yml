# Only a generated page lists the flags, and the README leaves them to it.
findings: []
