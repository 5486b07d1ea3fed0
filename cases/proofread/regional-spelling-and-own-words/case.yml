# With no language set, British spelling is no mistake. Nor are the words that the project lists.
options:
  words: ["Recievr", "Koins"]
findings: []
