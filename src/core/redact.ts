import { unescape as percentDecoded } from "node:querystring";
import { withMasks } from "./credentials/masks.js";
import type { Credential } from "./credentials/rules.js";

/** Removes secrets from a text. All that leaves the process goes through one: logs, state, commits, posts, prompts. */
export type Redact = (text: string) => string;

// Keyless servers take a placeholder such as "ollama", and removing that word everywhere would corrupt files.
const SHORTEST_SECRET = 8;
const PLACEHOLDER =
  /^(sk-)?(lm-?studio|llama[.-]?cpp|anything|whatever|placeholder|(not|no-key)[_-](needed|required)|(dummy|test|api)[_-]?key|password|postgres|changeme|x-oauth-basic)$/i;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH(?!OR_)|COOKIE|SIGNATURE|(^|_)PAT$/i;

/** Of the texts that are remembered as searched: enough for a prompt, and for all the names in a large run. */
const LONGEST_REMEMBERED = 8000;
const MOST_REMEMBERED = 20_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: this is how a terminal is told of a colour
export const COLOURS = /\x1b\[[\d;]*[mK]/g;

/** The secrets that this run holds, such as its key, and the credentials that it comes across in others' text. */
export class Secrets {
  private readonly known = new Set<string>();
  private readonly forms = new Set<string>();
  /** Kept, since a model may repeat a password without the words around it by which the rules knew it. */
  private readonly credentials = new Set<string>();
  /** A search has a fixed cost, and the same paths, prompts and tool descriptions come by thousands of times. */
  private readonly searched = new Set<string>();
  private findCredentials?: (text: string) => Credential[];

  constructor(private readonly onSecret: (secret: string) => void = () => {}) {}

  add(secret: string | undefined): void {
    const whole = secret?.trim();
    if (!whole) return;
    // A key that was pasted with a line break in it leaks line by line, or with the break taken out.
    const pieces = whole.split(/\s+/);
    for (const part of [whole, pieces.join(" "), pieces.join(""), ...pieces.filter(mayBeKey)]) {
      if (part.length < SHORTEST_SECRET || PLACEHOLDER.test(part) || this.known.has(part)) continue;
      this.known.add(part);
      this.onSecret(part);
      for (const form of formsOf(part)) this.forms.add(form);
    }
  }

  addVariables(variables: Readonly<Record<string, string | undefined>>): void {
    for (const [name, value = ""] of Object.entries(variables)) this.addNamed(name, value);
  }

  /** Adds a value whose name says that it is secret. Of a URL it adds the password, and such values in the query. */
  addNamed(name: string, value: string): void {
    // A variable such as SSH_KEY_FILE only says where a secret is.
    if (SECRET_NAME.test(name) && !/_(FILE|PATH|DIR|URL|SOCK)$/i.test(name)) this.add(value);
    else if (URL.canParse(value)) {
      const { password, searchParams } = new URL(value);
      this.add(password);
      // A program that reads the URL prints the password decoded.
      this.add(percentDecoded(password));
      for (const [parameter, text] of searchParams) this.addNamed(parameter, text);
    }
  }

  /** Await this before anything that makes new text. An idle run makes none, and does without the rules. */
  async loadRules(): Promise<void> {
    this.findCredentials ??= (await import("./credentials/rules.js")).findCredentials;
  }

  /** Notes the credentials in a text, so that they are removed from whatever quotes a part of it. */
  notice(text: string): void {
    if (!this.findCredentials || text.length < SHORTEST_SECRET || this.searched.has(text)) return;
    for (const { value } of this.findCredentials(text.replace(COLOURS, ""))) this.credentials.add(value);
    this.remember(text);
  }

  /** Spares many short texts a search each, if one search of them all finds nothing. */
  searchAhead(texts: readonly string[]): void {
    const first = texts.slice(0, MOST_REMEMBERED / 2);
    if (this.findCredentials?.(first.join("\n").replace(COLOURS, "")).length !== 0) return;
    for (const text of first) this.remember(text);
  }

  private remember(text: string): void {
    if (text.length > LONGEST_REMEMBERED) return;
    if (this.searched.size >= MOST_REMEMBERED) this.searched.clear();
    this.searched.add(text);
  }

  /** For all that is stored, posted or shown. */
  readonly redact: Redact = (text) => {
    this.notice(text);
    return this.redactStored(text);
  };

  /** For text from the state, which was searched for credentials before it was stored. */
  readonly redactStored: Redact = (text) => withoutSecrets(text, [...this.forms, ...this.credentials]);

  /** For text that may find its way back into the user's files, whose own credentials must stay as they are. */
  readonly redactHeld: Redact = (text) => withoutSecrets(text, [...this.forms]);

  /** For a file's new text, which may keep the credentials that it had `before`, and must gain none. */
  redactAdded(text: string, before: string): string {
    this.notice(text);
    const added = [...this.credentials].filter((credential) => !before.includes(credential));
    return withoutSecrets(text, added);
  }

  /** For stored text that has to be found in its file again. */
  readonly mask: Redact = (text) => {
    this.notice(text);
    return withMasks(this.redactHeld(text), this.credentials);
  };
}

function withoutSecrets(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0) return text;
  const starred = withStars(text, secrets);
  // A command that highlights a match can put a colour in the middle of a secret, and logs drop colours.
  const plain = starred.replace(COLOURS, "");
  if (plain === starred) return starred;
  const plainStarred = withStars(plain, secrets);
  return plainStarred === plain ? starred : plainStarred;
}

/** Secrets may overlap, so all are found before any is replaced. */
function withStars(text: string, secrets: readonly string[]): string {
  const spans: { start: number; end: number }[] = [];
  for (const form of secrets) {
    for (let start = text.indexOf(form); start >= 0; start = text.indexOf(form, start + 1)) {
      spans.push({ start, end: start + form.length });
    }
  }
  if (spans.length === 0) return text;
  let starred = "";
  let position = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= position) starred += `${text.slice(position, start)}***`;
    position = Math.max(position, end);
  }
  // A secret may itself hold stars, and ours may have just completed it. Each round shortens the text, so this ends.
  return withStars(starred + text.slice(position), secrets);
}

/** One word of a pass phrase is no secret by itself, and hiding it would refuse every fix to a file that uses it. */
function mayBeKey(piece: string, index: number, pieces: string[]): boolean {
  const isOrdinaryWord = /^\p{L}\p{Ll}{1,15}$/u.test(piece);
  const followsAuthScheme = index === 1 && /^(?:Bearer|Basic|Token)$/i.test(pieces[0] ?? "");
  return !isOrdinaryWord || followsAuthScheme;
}

/** The ways in which a secret may be written: plainly, in JSON, in a URL, and in Base64 after any other bytes. */
function formsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  // Base64 encodes three bytes at a time, so its digits depend on how many bytes come before the secret.
  const base64 = [0, 1, 2].map((before) => {
    const encoded = Buffer.concat([Buffer.alloc(before), bytes]).toString("base64");
    // The first and last digits also hold bits of the neighbours.
    return encoded.slice(Math.ceil((before * 4) / 3), Math.floor(((before + bytes.length) * 4) / 3));
  });
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed()), ...base64];
}

/** A copy of plain data with every string in it redacted. */
export function redactData<T>(data: T, redact: Redact): T {
  // A reviver would do the same, several times slower.
  const redactInPlace = (value: unknown): unknown => {
    if (typeof value === "string") return redact(value);
    if (typeof value !== "object" || value === null) return value;
    const members = value as Record<string, unknown>;
    for (const key of Object.keys(members)) members[key] = redactInPlace(members[key]);
    return members;
  };
  return redactInPlace(JSON.parse(JSON.stringify(data))) as T;
}
