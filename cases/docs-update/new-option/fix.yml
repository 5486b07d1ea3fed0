name: "maxDelay"
path: README.md
afterLine: 17
lineText: "The first pause, in milliseconds. Each later one is twice as long."
text: "\n### `maxDelay`\n\nDefault: `30000`\n\nThe longest pause, in milliseconds."
