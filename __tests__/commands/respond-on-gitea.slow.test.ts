import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { parseCommands } from "../../src/review/parse-comment.js";
import { actionFolder, runWorkflow, USES } from "../support/act.js";
import type { HostedRepository, TestForge } from "../support/forge.js";
import { startGitea } from "../support/gitea.js";
import { BRANCH, night, personClone, runnerClone } from "../support/hosted.js";
import { startModel } from "../support/model.js";
import { createRepo } from "../support/repo.js";
import { answers, idOf, respondTo, STATE } from "../support/review.js";
import { proofreader, spellingTask } from "../support/spelling.js";
import { describeWith } from "../support/tools.js";

const WORKFLOW = resolve("examples/handbook/.github/workflows/ai-tasks-review.yml");
const A = "docs/a.md";
const PAGE = "Read teh guide.\nIt is wierd.\nIt occured.\n";
const [TEH, WIERD] = [idOf(A, "teh"), idOf(A, "wierd")];

describeWith(["gitea", "act", "node"], "on Gitea", () => {
  let forge: TestForge;
  beforeAll(async () => {
    forge = await startGitea();
  });
  afterAll(() => forge?.stop());

  async function runExample(hosted: HostedRepository, id: number, body: string) {
    const { AI_TASKS_GITHUB_TOKEN: token, ...env } = hosted.env;
    return runWorkflow({
      cwd: (await runnerClone(hosted)).path,
      workflow: WORKFLOW,
      event: "issue_comment",
      payload: { action: "created", issue: { number: 1, pull_request: { merged: false } }, comment: { id, body } },
      actions: { [USES]: actionFolder() },
      secrets: { GITHUB_TOKEN: token },
      env,
    });
  }

  test("the example workflow carries out a /reject, and a listed maintainer answers on a line of the diff", async () => {
    const hosted = await forge.createRepository({ ...spellingTask(), [A]: PAGE });
    await hosted.addUser("wanda", "write");
    await night(hosted, { model: await startModel(proofreader()) });
    await hosted.comment(1, "rita", "/dismiss all");
    const body = `/reject ${TEH} "Teh" is the product's name.`;

    const { exitCode, output } = await runExample(hosted, await hosted.comment(1, "wanda", body), body);

    expect(exitCode, output).toBe(0);
    expect(await answers(hosted)).toEqual([`Rejected \`${TEH}\` in \`${A}\`, and took back its fix.`]);

    const id = await hosted.commentOnLine(1, "wanda", { path: A, line: 2, body: "/dismiss" });
    await respondTo(hosted, {
      id,
      onLine: true,
      inputs: { "github-token": hosted.writeOnlyToken, maintainers: "wanda" },
    });

    expect((await answers(hosted)).slice(1)).toEqual([`Dismissed \`${WIERD}\` in \`${A}\`, and took back its fix.`]);
    const branch = await personClone(hosted, BRANCH);
    expect(branch.read(A)).toBe("Read teh guide.\nIt is wierd.\nIt occurred.\n");
    expect(parse(branch.read(`${STATE}/decisions/${TEH}.yml`)).reason).toBe(`"Teh" is the product's name.`);
    expect((await hosted.pullRequests())[0].body).not.toMatch(new RegExp(`${TEH}|${WIERD}`));
  });
});

describeWith(["act", "node"], "the example workflow's condition", () => {
  test("lets through every command, mistyped ones too, and little else", async () => {
    const ours = { body: "<!-- ai-tasks:report 1 -->", pull_request: { merged: false } };
    const commands = ["/reject x", "/DISMISS all", "Hm.\n /Redo x", "/erject x", "/ismiss all", `/ignore ${TEH}`];
    expect(commands.map((body) => parseCommands(body).length)).toEqual(commands.map(() => 1));
    const wanted = commands.flatMap((body) => [
      { issue: ours, comment: { body } },
      { pull_request: { body: ours.body, head: { ref: BRANCH } }, comment: { body } },
    ]);
    wanted.push({ issue: { ...ours, body: "Edited." }, comment: { body: "/redo all" } });
    const unwanted = [
      { issue: ours, comment: { body: "Thanks." } },
      { issue: { body: "A bug." }, comment: { body: "/reject x" } },
      { issue: { ...ours, body: "A feature." }, comment: { body: "See https://example.invalid/releases" } },
      { pull_request: { body: "", head: { ref: "feature" } }, comment: { body: "/reject x" } },
    ];
    // One run of act judges them all: each case is a part of the event, and a step's condition looks at that part.
    const cases = [...wanted, ...unwanted];
    const condition = parse(readFileSync(WORKFLOW, "utf8")).jobs.respond.if;
    const steps = cases.map((_, at) => ({
      if: condition.replaceAll("github.event.", `github.event.case${at}.`),
      run: `echo "passed=$((${at}))"`,
    }));
    const repo = await createRepo({
      "check.yml": stringify({ on: "push", jobs: { check: { "runs-on": "ubuntu-24.04", steps } } }, { lineWidth: 0 }),
    });
    const payload = Object.fromEntries(cases.map((event, at) => [`case${at}`, event]));

    const { output } = await runWorkflow({ cwd: repo.path, workflow: "check.yml", event: "push", payload });

    expect(output.match(/(?<=passed=)\d+/g)?.map(Number), output).toEqual([...wanted.keys()]);
  });
});
