/** Removes the secrets that this run holds from a text. Every exit calls it: logs, state, commits, posts, prompts. */
export type Redact = (text: string) => string;

// Keyless servers take a placeholder such as "ollama", and removing that word everywhere would corrupt files.
const SHORTEST_SECRET = 8;

export class Secrets {
  private forms: string[] = [];

  constructor(private readonly onSecret: (secret: string) => void = () => {}) {}

  add(secret: string | undefined): void {
    // A key that was pasted with a line break in it leaks line by line.
    for (const part of new Set([secret?.trim() ?? "", ...(secret ?? "").split(/\s+/)])) {
      if (part.length < SHORTEST_SECRET || this.forms.includes(part)) continue;
      this.onSecret(part);
      const encoded = [part, `x-access-token:${part}`].map((text) => btoa(encodeURI(text)).replace(/=+$/, ""));
      const forms = [part, JSON.stringify(part).slice(1, -1), encodeURIComponent(part), ...encoded];
      this.forms = [...new Set([...this.forms, ...forms])].sort((a, b) => b.length - a.length);
    }
  }

  readonly redact: Redact = (text) => this.forms.reduce((rest, form) => rest.replaceAll(form, "***"), text);
}

/** A copy of plain data with every string in it redacted. */
export function redactData<T>(data: T, redact: Redact): T {
  return JSON.parse(JSON.stringify(data), (_key, value) => (typeof value === "string" ? redact(value) : value));
}
