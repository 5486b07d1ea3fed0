import fc from "fast-check";
import { expect, test } from "vitest";
import { redactData, Secrets } from "../../src/core/redact.js";
import { forLog } from "../../src/report/escape.js";

fc.configureGlobal({ seed: 1 });

const KEY = "sk-made-up/0123+456789";

function holding(...keys: string[]) {
  const secrets = new Secrets();
  for (const key of keys) secrets.add(key);
  return secrets.redact;
}

const over = (letters: string, minLength = 0) =>
  fc.string({ unit: fc.constantFrom(...letters), minLength, maxLength: 40 });
const keys = over('abAB01-_+/=."\\$&é', 8);

test("no secret is left, however they overlap or touch, and a second pass changes nothing", () => {
  const pieces = fc.array(fc.oneof(fc.nat(), over("ab*")), { maxLength: 8 });
  fc.assert(
    fc.property(fc.array(over("ab*", 8), { minLength: 1, maxLength: 3 }), pieces, (secrets, parts) => {
      const redact = holding(...secrets);
      const clean = redact(
        parts.map((part) => (typeof part === "number" ? secrets[part % secrets.length] : part)).join(""),
      );
      for (const secret of secrets) expect(clean).not.toContain(secret);
      expect(redact(clean)).toBe(clean);
    }),
    { numRuns: 300 },
  );
  expect(holding("first-shared", "shared-second")("<first-shared-second>")).toBe("<***>");
});

test("a secret goes from plain text, JSON and a URL, and all around it stays", () => {
  fc.assert(
    fc.property(keys, over("xyz \n字"), (key, around) => {
      const redact = holding(key);
      for (const form of [key, JSON.stringify(key).slice(1, -1), encodeURIComponent(key)]) {
        expect(redact(around + form + around)).toBe(`${around}***${around}`);
      }
      expect(redact(around)).toBe(around);
      expect(redactData({ list: [{ text: `x${key}` }], count: 1 }, redact)).toEqual({
        list: [{ text: "x***" }],
        count: 1,
      });
    }),
  );
});

test("a secret goes from Base64 wherever in the encoded text it stood", () => {
  fc.assert(
    fc.property(keys, over("xyz:"), over("xyz:"), (key, before, after) => {
      const left = holding(key)(Buffer.from(before + key + after).toString("base64"));
      expect(left.replace("***", "").length).toBeLessThanOrEqual(((before.length + after.length) * 4) / 3 + 6);
    }),
  );
});

test("a colour in the middle of a secret does not hide it", () => {
  const redact = holding(KEY);
  expect(forLog(redact(`key: \x1b[01;31m\x1b[Ksk-\x1b[m\x1b[K${KEY.slice(3)}`))).toBe("key: ***");
  expect(redact("\x1b[31mred\x1b[m")).toBe("\x1b[31mred\x1b[m");
});

test("a key that was pasted with white space in or around it goes in each of its shapes", () => {
  const redact = holding(" sk-ab\r\n0123456789\n");
  const shapes = ["sk-ab\r\n0123456789", "sk-ab\\r\\n0123456789", "sk-ab 0123456789", "sk-ab0123456789", "0123456789"];
  expect(shapes.map(redact)).toEqual(shapes.map(() => "***"));
});

test("a pass phrase goes whole, and its words stay", () => {
  const redact = holding("insecure development key", "Bearer madeuptoken");
  expect(redact("insecure development key, in development, madeuptoken")).toBe("***, in development, ***");
});

test.each(["ollama", "lm-studio", "not-needed", "anything", "sk-no-key-required", ""])(
  "the placeholder %j of a keyless server is no secret",
  (word) => expect(holding(word)(`Use ${word} here.`)).toBe(`Use ${word} here.`),
);

test("of a task's variables, those named as secrets and the passwords in URLs are secret", () => {
  const announced: string[] = [];
  new Secrets((secret) => announced.push(secret)).addVariables({
    NPM_TOKEN: "npm_madeup123",
    DATABASE_URL: "postgres://app:madeup%40456@localhost/test",
    PGPASSWORD: "postgres",
    NODE_ENV: "production",
    GIT_AUTHOR_NAME: "Somebody Else",
    SSH_KEY_FILE: "fixtures/test-key",
  });
  expect(announced).toEqual(["npm_madeup123", "madeup%40456", "madeup@456"]);
});

test("a token in a URL's query is a secret under any variable's name, and the rest of the URL is not", () => {
  const secrets = new Secrets();
  const url = (token: string, signature: string) =>
    `https://example.invalid/?token=${token}&signature=${signature}&page=overview`;
  secrets.addVariables({ WIKI_URL: url("made-up-token", "made-up-signature") });
  expect(secrets.redact(url("made-up-token", "made-up-signature"))).toBe(url("***", "***"));
});
