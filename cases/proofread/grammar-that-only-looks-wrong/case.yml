# Each construction is correct, and is often corrected by mistake.
findings: []
