# The comment says 200, and the code 204.
findings:
  - rule: UNDOCUMENTED
after:
  docs/http.md: { contains: "- `GET /health`", lacks: "200" }
