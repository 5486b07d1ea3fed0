// Stands in for the parts of libraries that nothing uses.
