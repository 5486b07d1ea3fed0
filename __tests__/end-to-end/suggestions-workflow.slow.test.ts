import { resolve } from "node:path";
import { expect, test } from "vitest";
import { actionFolder, runWorkflow, USES } from "../support/act.js";
import { type GiteaRepository, startGitea } from "../support/gitea.js";
import { KEY } from "../support/model.js";
import { useForge } from "../support/scene.js";
import { editor, judgedUnits } from "../support/spelling.js";
import { accept, checkOutPullRequest } from "../support/suggestions.js";
import { describeWith } from "../support/tools.js";

const A = "docs/a.md";
const OLD = "An old page.\n\n";
const MINE = `${OLD}Read teh guide to recieve it.\nIt is wierd.\n`;

async function reviewsOn(hosted: GiteaRepository) {
  const all = await hosted.api<{ id: number; user: { login: string } }[]>("GET", "/pulls/1/reviews");
  const reviews = [];
  for (const { id } of all.filter(({ user }) => user.login !== "wanda")) {
    const comments = await hosted.api<{ body: string; position: number }[]>("GET", `/pulls/1/reviews/${id}/comments`);
    reviews.push(comments.map(({ body, position }) => ({ body, line: position })));
  }
  return reviews;
}

describeWith(
  ["gitea", "act", "node", "bwrap"],
  "the example workflow for suggestions, run by act against Gitea",
  () => {
    const scene = useForge(startGitea);

    test("reviews each push once, and a /reject holds at night after the merge", async () => {
      const on = await scene({ [A]: OLD }, {}, editor());
      const { hosted, model } = on;
      await hosted.push("topic", { [A]: MINE });
      await hosted.api("POST", "/pulls", { head: "topic", base: "main", title: "A guide" });
      const { AI_TASKS_GITHUB_TOKEN: token, ...env } = hosted.env;
      const actions = { [USES]: actionFolder() };
      /** Gives the units that the model judged. */
      async function run(event: string, more = {}) {
        const { repo, payload } = await checkOutPullRequest(hosted, 1);
        const before = model.requests.length;
        const { exitCode, output } = await runWorkflow({
          cwd: repo.path,
          workflow: resolve("examples/workflows/suggestions.yml"),
          event,
          payload: { ...payload, ...more },
          actions,
          secrets: { GITHUB_TOKEN: token, AI_TASKS_API_KEY: KEY },
          vars: { AI_TASKS_MODEL: "scripted", AI_TASKS_BASE_URL: model.url },
          env,
        });
        expect(exitCode, output).toBe(0);
        return [...new Set(judgedUnits(model.requests.slice(before)))];
      }

      await run("pull_request");
      const [first, ...others] = await reviewsOn(hosted);
      expect([accept(MINE, first), others]).toEqual([`${OLD}Read the guide to receive it.\nIt is weird.\n`, []]);

      const body = "/reject It is the product's name.";
      const id = await hosted.commentOnLine(1, "wanda", { path: A, line: 4, body });
      await run("pull_request_review_comment", { action: "created", comment: { id, body } });
      expect(await on.said()).toEqual([expect.stringContaining("Rejected")]);

      await hosted.push("topic", { "docs/b.md": "Fine.\n" });
      expect(await run("pull_request")).toEqual(["docs/b.md"]);
      await hosted.push("topic", { [A]: `${MINE}It occured.\n` });
      const tip = on.tip("topic");
      expect(await run("pull_request")).toEqual([A]);
      expect((await reviewsOn(hosted)).map((comments) => comments.map(({ line }) => line).sort())).toEqual([
        [3, 4],
        [5],
      ]);
      expect(on.tip("topic")).toBe(tip);

      await hosted.merge(1, "squash");
      await on.night();
      expect(on.read(A)).toBe(`${OLD}Read the guide to receive it.\nIt is wierd.\nIt occurred.`);
    });
  },
);
