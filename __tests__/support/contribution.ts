import { expect } from "vitest";
import type { FakeRepository } from "./fake-github.js";
import { git } from "./forge-git.js";
import type { Files, RunOptions } from "./repo.js";
import type { Scene } from "./scene.js";
import { accept, checkOutPullRequest } from "./suggestions.js";

/** Rita's pull request on the fake GitHub, and short ways to have it reviewed and to look at the reviews. */
export async function contribute(scene: Scene<FakeRepository>, files: Files, { fork = false } = {}) {
  const { hosted } = scene;
  const { store } = hosted;
  const branch = `topic-${store.pulls.length}`;
  await hosted.addUser("rita", "read");
  git(store.folder, "branch", branch, "main");
  await scene.commit(branch, files);
  const fields = { head: branch, base: "main", title: "Mine", body: "", draft: false, author: "rita" };
  const { number } = store.addPull({ ...fields, fork: fork ? "rita" : undefined }, `refs/heads/${branch}`);
  const comments = () => store.lineComments.filter((one) => one.number === number && one.review);

  async function attempt(inputs: Record<string, string> = {}, options: RunOptions = {}) {
    const { repo, payload } = await checkOutPullRequest(hosted, number, fork ? "rita/fork" : undefined);
    const before = scene.model.requests.length;
    const event = { event: "pull_request", payload, model: scene.model };
    const run = await repo.action({ suggest: "true", ...inputs }, { ...event, ...options });
    return { ...run, repo, requests: scene.model.requests.slice(before) };
  }

  return {
    number,
    branch,
    comments,
    attempt,
    reviews: () => store.reviews.filter((one) => one.number === number),
    push: (more: Files) => scene.commit(branch, more),
    accepted: (path: string, text: string) =>
      accept(
        text,
        comments().filter((one) => one.path === path),
      ),
    async review(inputs: Record<string, string> = {}, options: RunOptions = {}) {
      const run = await attempt(inputs, options);
      expect(run.code, run.stdout).toBe(0);
      return run;
    },
    reply(to: number, login: string, body: string) {
      const { path, line, id } = comments()[to];
      return store.addLineComment(number, login, { path, line, body, replyTo: id });
    },
  };
}
