# A rename needs a correction, which is the work of docs-drift. An addition would list the option twice.
findings: []
