# The tests stand in the source file itself, and cover the private helper through the public function.
findings: []
