# What the page says of version 1, of nginx and of plans is not about this code.
findings: []
