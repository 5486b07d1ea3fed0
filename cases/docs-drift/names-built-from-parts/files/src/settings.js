const DEFAULTS = { smtpHost: "localhost", smtpPort: 25, dryRun: false };

const variableFor = (key) => `MAILER_${key.replace(/[A-Z]/g, "_$&").toUpperCase()}`;

export function readSettings(env) {
  return Object.fromEntries(Object.entries(DEFAULTS).map(([key, value]) => [key, env[variableFor(key)] ?? value]));
}
