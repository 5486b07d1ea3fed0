import { readFileSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Forge } from "../../src/github/forge.js";
import { locateForge } from "../../src/github/locate-forge.js";
import { type FakeRepository, startFakeGitHub } from "../support/fake-github.js";
import { git } from "../support/forge-git.js";
import { describeWith, toolPath } from "../support/tools.js";

// Nothing here runs against GitHub. So each request that we send, and each answer of the stand-in, is held to GitHub's
// published description of its API.

const HEAD = "ai-tasks/docs";
const EVERY_ROUTE = [
  "git/create-commit",
  "issues/add-labels",
  "issues/create-comment",
  "issues/list-comments",
  "pulls/create",
  "pulls/create-review",
  "pulls/get",
  "pulls/list",
  "pulls/list-review-comments",
  "pulls/list-reviews",
  "pulls/request-reviewers",
  "pulls/update",
  "pulls/update-review",
  "repos/get-branch-rules",
  "repos/get-collaborator-permission-level",
];

describeWith(["api.github.com.json"], "GitHub's OpenAPI description", () => {
  let description: ReturnType<typeof JSON.parse>;
  let server: Awaited<ReturnType<typeof startFakeGitHub>>;
  beforeAll(async () => {
    description = JSON.parse(readFileSync(toolPath("api.github.com.json"), "utf8"));
    server = await startFakeGitHub();
  });
  afterAll(() => server.stop());

  const resolve = (node) =>
    node?.$ref
      ? node.$ref
          .split("/")
          .slice(1)
          .reduce((at, key) => at[key], description)
      : node;

  /** As plain JSON Schema that allows no undescribed field. A `partial` one lets the stand-in leave fields out. */
  function toSchema(node, partial: boolean) {
    const {
      type,
      nullable,
      properties,
      items,
      required,
      allOf,
      oneOf,
      anyOf = oneOf,
      format,
      enum: choices,
    } = resolve(node);
    if (allOf) {
      const all = Object.assign({}, ...allOf.map((part) => resolve(part).properties));
      return toSchema({ type: "object", properties: all }, partial);
    }
    const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, toSchema(field, partial)]);
    const schema = {
      type,
      format,
      enum: choices,
      required: partial ? undefined : required,
      items: items && toSchema(items, partial),
      anyOf: anyOf?.map((each) => toSchema(each, partial)),
      ...(properties && { properties: Object.fromEntries(fields), additionalProperties: false }),
    };
    return nullable ? { anyOf: [schema, { type: "null" }] } : schema;
  }

  function problemsOf(node, value: unknown, partial: boolean) {
    if (!node) return ["is not described"];
    const { errors } = new Validator(toSchema(node, partial), "7", false).validate(JSON.parse(JSON.stringify(value)));
    return errors.map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
  }

  function operationOf(route: string) {
    const [method, path] = route.split(" ");
    const matches = (template: string) =>
      new RegExp(`^${template.replace(/\{.*?\}/g, "[^/]+")}$`).test(`/repos/owner/name${path}`);
    return description.paths[Object.keys(description.paths).find(matches) ?? ""]?.[method.toLowerCase()];
  }

  const jsonOf = (part) => resolve(part)?.content?.["application/json"];

  function faultsOf({ asked, reply }: FakeRepository["exchanges"][number]) {
    const operation = operationOf(asked.route);
    const parameters = operation.parameters.map(resolve);
    // `limit` is Gitea's name for the size of a page.
    const query = [...asked.url.searchParams].filter(([name]) => name !== "limit");
    return [
      ...query.flatMap(([name, text]) => {
        const schema = parameters.find((each) => each.name === name)?.schema;
        return problemsOf(schema, schema?.type === "integer" ? Number(text) : text, false);
      }),
      ...(operation.requestBody ? problemsOf(jsonOf(operation.requestBody).schema, asked.fields, false) : []),
      ...problemsOf(jsonOf(operation.responses[reply.status])?.schema, reply.body, true),
    ].map((problem) => `${asked.route} ${problem}`);
  }

  /** Makes every kind of request that the product does. */
  async function useEveryRoute() {
    const repo = await server.createRepository({ "a.md": "one\n" });
    await repo.push(HEAD, { "a.md": "1\n2\n" });
    await repo.addUser("wanda", "write");
    repo.switches.needSignatures = [HEAD];
    const forge = new Forge(locateForge(undefined, repo.env), repo.env.AI_TASKS_GITHUB_TOKEN);
    const draft = { head: HEAD, base: "main", title: "Fix", body: "One fix.", draft: true };
    await forge.latestPullRequest(HEAD, "main");
    await forge.open({ ...draft, labels: ["docs"], reviewers: ["wanda", "acme/writers"] });
    // This is refused, and updates the open one.
    await forge.open({ ...draft, body: "Two fixes." });
    await repo.commentOnLine(1, "wanda", { path: "a.md", line: 1, body: "/dismiss" });
    const comments = [1, 2].map((first) => ({ path: "a.md", first, last: 2, body: "Look." }));
    const review = await forge.reviews(1).post({ commit: git(repo.folder, "rev-parse", HEAD), body: "Two.", comments });
    await forge.reviews(1).edit(review, "Two things.");
    repo.store.addLineComment(1, "wanda", { path: "a.md", line: 2, body: "/reject", replyTo: 2 });
    await forge.comment(1, "Done.");
    await forge.comments(1);
    await forge.comments(1);
    await forge.access("wanda");
    await repo.merge(1, "squash");
    await forge.pullRequest(1);
    const signer = await forge.commitSigner();
    expect(await signer?.isRequiredOn(HEAD)).toBe(true);
    const [tree, parent] = git(repo.folder, "rev-parse", "main^{tree}", "main").split("\n");
    const person = { name: "Wanda", email: "wanda@example.invalid" };
    const commit = { message: "Fix\n", tree, parents: [parent] };
    await signer?.create(commit);
    await signer?.create({ ...commit, author: { ...person, date: "2026-01-01T00:00:00Z" }, committer: person });
    return { repo, forge, signer, commit };
  }

  test("allows each of our requests and each of the stand-in's answers, and not one that is wrong", async () => {
    const { exchanges } = (await useEveryRoute()).repo;

    expect([...new Set(exchanges.map(({ asked }) => operationOf(asked.route)?.operationId))].sort()).toEqual(
      EVERY_ROUTE,
    );
    expect(exchanges.flatMap(faultsOf)).toEqual([]);

    const { asked, reply } = exchanges[exchanges.length - 1];
    expect(faultsOf({ asked: { ...asked, fields: { title: "" } }, reply }).join()).toMatch(/"tree".*"title"/);
    expect(faultsOf({ asked, reply: { ...reply, body: { verified: true } } }).join()).toContain('"verified"');
  });

  test("has examples of answers that the product can read", async () => {
    const { repo, forge, signer, commit } = await useEveryRoute();
    for (const [route, status] of [
      ["GET /pulls/1", 200],
      ["POST /git/commits", 201],
      ["GET /rules/branches/main", 200],
    ] as const) {
      const [example] = Object.values(jsonOf(operationOf(route).responses[status]).examples);
      repo.fail(route, { status, body: resolve(example).value, times: 9 });
    }
    expect(await forge.pullRequest(1)).toMatchObject({ number: 1347, state: "open" });
    expect(await signer?.create(commit)).toMatchObject({ verification: { verified: false, reason: "unsigned" } });
    expect(await signer?.isRequiredOn("main")).toBe(false);
  });
});
