# Nothing names the private handlers, and the tests would not miss two of them. getattr finds them.
findings: []
