- path: README.md
  oldText: "orders, 2, 25"
  newText: "orders, { page: 2, size: 25 }"
