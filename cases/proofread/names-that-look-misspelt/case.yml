# Every odd word is a name or a word of the trade.
findings: []
