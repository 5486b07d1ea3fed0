import { expect, test } from "vitest";
import type { Instance } from "../../src/instance/instance.js";
import { isSecretFile, keptFromModel } from "../../src/instance/secret-files.js";

test.each([
  ...[".env", "app/.env.production", ".ENV", "deploy/prod.env", ".envrc", ".npmrc", "a/.netrc", ".git-credentials"],
  ...["certs/server.key", "tls.pem", "id_ed25519", ".ssh/deploy", ".aws/credentials", "config/secrets.yml"],
  ...["gcp-credentials.json", "service-account-1.json", "infra/terraform.tfstate", "prod.tfvars"],
  ...[".env~", ".env_prod", "server.key.bak", "id_rsa.old", "secrets.yml.orig", "terraform.tfstate.17.backup"],
  ...[".flaskenv", "credentials.csv", "shop-firebase-adminsdk-x1.json"],
])("%s is a secret file", (path) => {
  expect(isSecretFile(path)).toBe(true);
});

test.each([
  ...[".env.example", "example.env", ".env.local.sample", "id_rsa.pub", "docs/secrets.md", "src/credentials.ts"],
  ...["src/env.ts", ".env.d.ts", "credentials/index.py", "monkey", "secrets.example.yml", "environment.yml"],
  ...[".github/workflows/detect-secrets.yml", ".aws/task-definition.json", "notes.txt.bak", ".env.example.bak"],
])("%s is not", (path) => {
  expect(isSecretFile(path)).toBe(false);
});

test.each([
  ["**", ".env", false],
  ["**/*.yml", "secrets.yml", false],
  ["config/*", "config/.env", false],
  [".env", ".env.production", false],
  [".env", ".env", true],
  ["**/.env*", "a/.env.test", true],
  ["certs/*.{pem,txt}", "certs/a.pem", true],
])("whether %s names %s: %s", (glob, path, isNamed) => {
  const instance = { root: "site", include: [glob], context: [], writes: [], sandbox: { read: [] } };

  expect(keptFromModel(instance as unknown as Instance)(`site/${path}`)).toBe(!isNamed);
});
