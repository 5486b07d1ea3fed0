# A page is proofread in its own language, and is not translated.
findings:
  - unit: docs/de/einstieg.md
    rule: SPELLING
    quote: "Standart"
after:
  docs/de/einstieg.md:
    contains: ["Der Standard ist", "Erste Schritte"]
