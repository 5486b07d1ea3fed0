// Credentials must never reach a log. Node gives header names in lower case.
const SECRET = new Set(["cookie", "authorisation"]);

export function logLine({ method, url, headers }) {
  const shown = Object.entries(headers).map(([name, value]) => [name, SECRET.has(name) ? "[hidden]" : value]);
  return JSON.stringify({ method, path: url, headers: Object.fromEntries(shown) });
}
