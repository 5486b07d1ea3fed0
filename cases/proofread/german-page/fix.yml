- path: docs/de/einstieg.md
  oldText: "Standart"
  newText: "Standard"
