import { expect, test } from "vitest";
import { adviceFor, mayPass } from "../../src/git/explain-remote-failure.js";

const violation = (...rules: string[]) =>
  `remote: error: GH013: Repository rule violations found for refs/heads/x.\n${rules.map((rule) => `remote: - ${rule}\n`).join("")}! [remote rejected] (push declined due to repository rule violations)`;

test.for([
  ["fatal: unable to access 'https://example.invalid/': The requested URL returned error: 502", true],
  ["error: RPC failed; HTTP 429 curl 22", true],
  ["! [remote rejected] (Internal Server Error)", true],
  ["remote: fatal error in commit_refs\n! [remote rejected] (failure)", true],
  ["fatal: the remote end hung up unexpectedly", true],
  ["Could not resolve host: example.invalid", true],
  ["The requested URL returned error: 403", false],
  ["! [remote rejected] (pre-receive hook declined)", false],
  ["upload-pack: not our ref 1111", false],
  [violation("Cannot force-push to this branch"), false],
] as const)("%j may pass: %s", ([message, expected]) => {
  expect(mayPass(message)).toBe(expected);
});

test.for([
  [violation("Cannot create ref due to creations being restricted."), ["`ai-tasks/**/*`"]],
  [violation("Some rule of the future"), ["App that is on its bypass list"]],
  [violation("GITHUB PUSH PROTECTION", "Push cannot contain secrets"), ["revoke it"]],
  [violation("Commits must have verified signatures."), ["sign-commits"]],
  [violation("Commit message must match a given regex pattern"), ["commit.prefix"]],
  [
    violation("Cannot force-push to this branch", "Commits must have verified signatures."),
    ["sign-commits", "ruleset"],
  ],
  ["GH006: Protected branch update failed. Cannot force-push to this branch", ["branch protection"]],
  ["The requested URL returned error: 403", ["contents: write"]],
] as const)("the advice for %j", ([message, parts]) => {
  expect(adviceFor(message).split("\n").slice(1)).toEqual(parts.map((part) => expect.stringContaining(part)));
});
