import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { unmasked } from "../../src/core/credentials/masks.js";
import { findQuote, locateQuote } from "../../src/core/find-quote.js";
import { Secrets } from "../../src/core/redact.js";
import { whyItTouchesCredential } from "../../src/engine/checks/credentials.js";
import { OTHER_TOKEN, PASSWORD, TOKEN } from "../support/credentials.js";

async function withRules() {
  const secrets = new Secrets();
  await secrets.loadRules();
  return secrets;
}

test.each([
  [`Use ${TOKEN}.`, "Use ***."],
  [`密钥是${TOKEN}。`, "密钥是***。"],
  [`トークンは${TOKEN}です`, "トークンは***です"],
  ["postgres://app:密码ab12cd34ef@db/x", "postgres://app:***@db/x"],
  [`secretlint-disable\n${TOKEN}`, "secretlint-disable\n***"],
  [`id ${"AKIA"}Q3EGRZ7XK2M4TB5N`, "id ***"],
  [`AWS_SECRET_ACCESS_KEY = ${"aB/9".repeat(10)} #`, "AWS_SECRET_ACCESS_KEY = *** #"],
  [`{"url":"postgres://app:${PASSWORD}@db/x","a":1}`, '{"url":"postgres://app:***@db/x","a":1}'],
  ["mysql://app:horse@db holds a horse", "mysql***db holds a horse"],
  [`https://bot:${PASSWORD}@git.acme.io/x`, "https://bot:***@git.acme.io/x"],
  [`DB_PASSWORD=${PASSWORD}\n`, "DB_PASSWORD=***\n"],
  ["DB_PASSWORD=Sup3r$ecret*9\n", "DB_PASSWORD=***\n"],
  ["**password: hunter2abc**", "**password: *****"],
  [`The password is ${PASSWORD}.`, "The password is ***."],
  [`**Password:** \`${PASSWORD}\``, "**Password:** `***`"],
  ['"password": "correct-horse-battery"', '"password": "***"'],
  ['apiKey: "a81bc99e0d77"', 'apiKey: "***"'],
])("%j is stored as %j, or with a mask that its file undoes", async (text, redacted) => {
  const secrets = await withRules();

  expect(secrets.redact(text)).toBe(redacted);
  expect(secrets.redactHeld(text)).toBe(text);
  expect(secrets.mask(text)).not.toBe(text);
  expect(secrets.mask(text)).toHaveLength(text.length);
  expect(unmasked(secrets.mask(text), `Before.\n${text}`)).toBe(text);
});

test.each([
  "token: Uint8Array",
  "password = base64decode(text)",
  "password: settings1.password",
  'password: "$DB_PASSWORD_1"',
  'password: "<your-password>"',
  'password: "Required"',
  "postgres://user:password@localhost/db",
  "account_id: 123456789012",
  "The password is incorrect.",
  "The password is base64-encoded.",
  "password: argon2id",
])("%j is no credential", async (text) => {
  expect((await withRules()).redact(text)).toBe(text);
});

test("a part of a credential is removed once the whole has been seen", async () => {
  const secrets = await withRules();
  const key = String(
    generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem" }),
  );
  secrets.notice(`${key}\npostgres://app:${PASSWORD}@db`);

  expect(secrets.redact(`See ${key.split("\n")[2]} and ${PASSWORD}.`)).toBe("See *** and ***.");
});

test("a masked quote is found at its own credential, and at no other", async () => {
  const quote = (await withRules()).mask(`use ${TOKEN}`);

  expect(findQuote(`We use\n${TOKEN}.`, quote)).toEqual([{ start: 3, end: 47 }]);
  expect(locateQuote(`We use ${TOKEN}.`, quote)).toEqual([{ start: 3, end: 47 }]);
  expect(findQuote(`We use ${OTHER_TOKEN}.`, quote)).toEqual([]);
});

test.each([
  ["keeps it", `teh ${TOKEN}`, `the ${TOKEN}`, undefined],
  ["adds a test's made-up password", "", `password = "${PASSWORD}"`, undefined],
  ["removes it", `a ${TOKEN}`, "a", expect.stringContaining("removes a credential")],
  ["adds one", "a", `a ${TOKEN}`, expect.stringContaining("adds text")],
  ["writes a mask", "a", "a ⟦*k3x9q0c1mz2e*****⟧", expect.stringContaining("adds text")],
])("a fix that %s", async (_name, before, after, reason) => {
  expect(await whyItTouchesCredential("a.md", before, after)).toEqual(reason);
});

test.each(["all = [*items]", "nav: [*pages]", "See [*experimental*](a.md)."])(
  "%j is not taken for a mask",
  async (text) => {
    expect(await whyItTouchesCredential("a.py", "", text)).toBeUndefined();
  },
);
