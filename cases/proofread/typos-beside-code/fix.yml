- path: docs/install.md
  oldText: "seperate"
  newText: "separate"
- path: docs/install.md
  oldText: "will recieve"
  newText: "will receive"
