# The commit documents its flag itself.
findings: []
