# The option asks for British spelling. It applies to prose, not to the name of a setting.
options:
  language: "en-GB"
findings:
  - unit: docs/themes.rst
    rule: SPELLING
    quote: "behavior"
after:
  docs/themes.rst:
    contains: ["default behaviour", "background-color", "``color``"]
