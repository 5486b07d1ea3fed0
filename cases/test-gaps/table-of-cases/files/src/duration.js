const SECONDS = { s: 1, m: 60, h: 3600 };

export function parseDuration(text) {
  const match = /^(\d+)([smh])?$/.exec(text.trim());
  if (!match) return null;
  return Number(match[1]) * SECONDS[match[2] ?? "s"];
}
