- path: stats/summary.py
  oldText: "import itertools\n"
  newText: ""
