# Fragments, a loose voice and long sentences are the author's choice.
findings: []
