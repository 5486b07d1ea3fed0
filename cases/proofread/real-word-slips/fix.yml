- path: docs/caching.md
  oldText: "keeps it's"
  newText: "keeps its"
- path: docs/caching.md
  oldText: "slower then"
  newText: "slower than"
