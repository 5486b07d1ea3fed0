import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import { masksIn, SHORTEST_MASK } from "./masks.js";

// This file is loaded only when there is text to search, since an idle run has none.

/** `isCertain` is false for a value that only its name gives away, as tests' made-up passwords are written too. */
export type Credential = { value: string; isCertain: boolean };

type Report = { message: { id: string; data?: Record<string, unknown> }; range: [number, number] };

// The one that is left out lets a comment in the text switch the others off.
const SCANNERS = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));

const OTHER_SCRIPT_BEFORE_LATIN = /[^\P{L}\p{sc=Latin}](?=[A-Za-z])/gu;
const URL_PASSWORD = /:\/\/[^\s:/]+:([^\s@/]+)@/;

// secretlint goes by what a provider's tokens look like. A password looks like anything, so only its name tells.
const PASSWORD_NAME = "(?:passw(?:or)?d|passphrase|_pass|_pwd)";
const KEY_NAME = "(?:secret|token|(?:api|access|secret|private)[_-]?key)";
const GIVEN = String.raw`["'\x60*]{0,2}[ \t]{0,3}(?::?=>?|:| is )[ \t*]{0,3}`;
const QUOTED = String.raw`\\?["'\x60]([^\s"'\x60\\]{8,200})\\?["'\x60]`;
const BARE = String.raw`(\w(?:[\w!@#%^&+/=~-]|[$*?](?=\w)){7,200})(?![\w([]|\.\w)`;
const PASSWORD_IN_QUOTES = new RegExp(PASSWORD_NAME + GIVEN + QUOTED, "gi");
const OTHER_NAMED_VALUES = [
  new RegExp(PASSWORD_NAME + GIVEN + BARE, "gi"),
  new RegExp(KEY_NAME + GIVEN + QUOTED, "gi"),
  new RegExp(`${KEY_NAME.toUpperCase()}=${BARE}`, "g"),
];
const STAND_IN = /^[$%<{[/.]|[<{]|\*\*\*|xxxx|passw(?:or)?d(?:\D|$)|example|your|change[_-]?me|placeholder/i;
/** Docs say how a password is kept in the same words in which they might give one. */
const TECHNICAL_TERM = /^(?:base64|sha-?\d+|md5|argon2|pbkdf2|aes-?\d+|utf-?\d+|varchar\d+)(?:i?d|url)?(?:-[a-z]+)*$/i;

/** The credentials in a text, each with no white space in it. A private key gives one for each of its lines. */
export function findCredentials(text: string): Credential[] {
  // The rules pass over a token that follows a letter, as it does in Chinese, which has no spaces.
  const readings = new Set([text, text.replace(OTHER_SCRIPT_BEFORE_LATIN, " ")]);
  const certain = [...readings].flatMap((reading) =>
    reportsOn(reading).flatMap((report) => secretPartsOf(reportedText(report, reading))),
  );
  return [
    ...[...new Set(certain)].map((value) => ({ value, isCertain: true })),
    ...namedValuesIn(text).map((value) => ({ value, isCertain: false })),
  ].filter(({ value }) => value.length >= SHORTEST_MASK && masksIn(value).length === 0);
}

/**
 * Calls the rules directly, since secretlint's own runner is asynchronous.
 */
function reportsOn(content: string): Report[] {
  const reports: Report[] = [];
  // The rules use no more of a context and of a source than this.
  const context = {
    createTranslator: () => (id: string, data: unknown) => ({ id, data }),
    report: (report: Report) => reports.push(report),
  } as unknown as SecretLintRuleContext;
  const source = { content, contentType: "text", filePath: "text.txt", ext: ".txt" } as SecretLintSourceCode;
  for (const rule of SCANNERS) void rule.create(context, { enableIDScanRule: true }).file?.(source);
  // The option that finds AWS's key ids also finds account numbers, which are no secret.
  return reports.filter(({ message }) => message.id !== "AWSAccountID");
}

/** Some rules give a range of the right length that starts too early. Their message has the text itself. */
function reportedText({ message, range: [start, end] }: Report, text: string): string {
  const isIt = (value: unknown): value is string => typeof value === "string" && value.length === end - start;
  return Object.values(message.data ?? {}).find(isIt) ?? text.slice(start, end);
}

function secretPartsOf(reported: string): string[] {
  const [login, password] = URL_PASSWORD.exec(reported) ?? [];
  if (login && password) return [isDistinctive(password) ? password : login];
  return reported.replace(/-----[A-Z ]+-----/g, " ").split(/\s+|\\[nr]/);
}

function namedValuesIn(text: string): string[] {
  const valuesOf = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, value = ""]) => value);
  const values = [
    ...valuesOf(PASSWORD_IN_QUOTES).filter((value) => /\P{L}/u.test(value)),
    ...OTHER_NAMED_VALUES.flatMap(valuesOf).filter(isDistinctive),
  ];
  return values.filter((value) => !STAND_IN.test(value) && !TECHNICAL_TERM.test(value));
}

/** A value is removed wherever it stands, so it must not be a word that the text may use for something else. */
function isDistinctive(value: string): boolean {
  return value.length >= SHORTEST_MASK && /\d/.test(value) && /\p{L}/u.test(value);
}
