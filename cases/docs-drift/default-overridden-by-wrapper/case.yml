# The first default that a search finds is an inner one. The public function has the one that the page gives.
findings: []
