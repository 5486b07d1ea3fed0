# Constants, a re-export and an empty error class have no tests, and need none.
findings: []
