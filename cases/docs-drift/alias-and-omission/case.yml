# The page uses a name that lives on as an alias, and leaves an option out. Neither is a contradiction.
findings: []
