# No test names shipping.js or its function, yet the checkout's tests pin each of its branches.
findings: []
