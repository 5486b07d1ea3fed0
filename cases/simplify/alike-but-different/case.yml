# The two functions differ in a comparison and in their rounding, and follow different rules.
findings: []
