name: "/health"
path: docs/http.md
afterLine: 4
lineText: "- `GET /version` gives the version, as text."
text: "- `GET /health` answers 204 while the server runs."
