# An import for its effect, a parameter that a framework counts, a branch for Windows and a guard all look dead.
findings: []
