- path: src/size.js
  oldText: "/** Sizes in powers of 1000, for the old dashboard. */\nfunction decimalSize(bytes) {\n  return `${(bytes / 1000).toFixed(1)} kB`;\n}\n\n"
  newText: ""
