- path: docs/themes.rst
  oldText: "behavior"
  newText: "behaviour"
