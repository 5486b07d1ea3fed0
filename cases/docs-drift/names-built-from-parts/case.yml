# No search finds MAILER_SMTP_HOST in the code, yet the code reads it.
findings: []
