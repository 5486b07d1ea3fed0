import { expect, test } from "vitest";
import { UserError } from "../../src/core/errors.js";
import { locateForge, slugOf } from "../../src/github/locate-forge.js";

test.each([
  ["https://github.com/acme/docs.git", "https://github.com", "https://api.github.com"],
  ["https://x-access-token:secret@GitHub.com/acme/docs/", "https://github.com", "https://api.github.com"],
  ["git@github.com:acme/docs.git\n", "https://github.com", "https://api.github.com"],
  ["github.com:/acme/docs", "https://github.com", "https://api.github.com"],
  ["ssh://git@ssh.github.com:443/acme/docs.git", "https://github.com", "https://api.github.com"],
  ["octo@octo.ghe.com:acme/docs.git", "https://octo.ghe.com", "https://api.octo.ghe.com"],
  ["ssh://git@git.example.com:2222/acme/docs.git", "https://git.example.com", ""],
  ["http://me:secret@git.example.com:3000/forge/acme/docs.git/", "http://git.example.com:3000/forge", ""],
  ["https://github.com.example.com/acme/docs", "https://github.com.example.com", ""],
])("the origin %j is acme/docs on %s", (origin, serverUrl, apiUrl) => {
  expect(slugOf(origin)).toBe("acme/docs");
  expect(locateForge(origin, {})).toEqual({ repository: "acme/docs", serverUrl, apiUrl });
});

test.each([
  "/srv/acme/docs.git",
  "../acme/docs",
  "./a:b/acme/docs",
  "file:///srv/acme/docs.git",
  "file://host/acme/docs",
  "C:\\acme\\docs",
  "C:/acme/docs",
  "https://example.com/docs.git",
])("%s names no repository on a forge", (origin) => {
  expect(slugOf(origin)).toBeUndefined();
});

test("the variables win over origin, and an empty one counts as unset", () => {
  const origin = "git@github.com:acme/docs.git";
  const env = { GITHUB_API_URL: "http://a:3000/api/v1/", GITHUB_SERVER_URL: " https://b/ ", GITHUB_REPOSITORY: "c/d" };
  expect(locateForge(origin, env)).toEqual({
    apiUrl: "http://a:3000/api/v1",
    serverUrl: "https://b",
    repository: "c/d",
  });
  expect(locateForge(origin, { GITHUB_API_URL: "", GITHUB_REPOSITORY: " " })).toEqual(locateForge(origin, {}));
});

test.each([
  ["https://api.github.com", "https://github.com"],
  ["https://git.example.com/api/v3", "https://git.example.com"],
  ["http://localhost:8080", "http://localhost:8080"],
])("the API %s alone gives the server %s", (apiUrl, serverUrl) => {
  const address = locateForge("/srv/docs.git", { GITHUB_API_URL: apiUrl, GITHUB_REPOSITORY: "acme/docs" });
  expect(address).toEqual({ apiUrl, serverUrl, repository: "acme/docs" });
});

test.each([
  [undefined, {}, /no remote named origin.*GITHUB_REPOSITORY.*GITHUB_API_URL/],
  ["/srv/docs.git", { GITHUB_REPOSITORY: "acme/docs" }, /Set GITHUB_API_URL/],
  ["/srv/docs.git", { GITHUB_SERVER_URL: "https://example.com" }, /Set GITHUB_REPOSITORY to owner\/name\.$/],
  ["git@github.com:acme/docs", { GITHUB_REPOSITORY: "acme/.." }, /GITHUB_REPOSITORY is not/],
  ["git@github.com:acme/docs", { GITHUB_API_URL: "example.com:3000" }, /GITHUB_API_URL is not a web address/],
])("origin %s with %j says which variable to set", (origin, env, message) => {
  expect(() => locateForge(origin, env)).toThrow(message);
  expect(() => locateForge(origin, env)).toThrow(UserError);
});
