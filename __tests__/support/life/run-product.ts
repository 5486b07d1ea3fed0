import { rmSync } from "node:fs";
import { respond } from "../../../src/commands/respond.js";
import { run } from "../../../src/commands/run.js";
import { Secrets } from "../../../src/core/redact.js";
import type { HostedRepository } from "../forge.js";
import { runnerClone } from "../hosted.js";
import { KEY } from "../model.js";
import { CLEAN_ENV } from "../repo.js";

/**
 * A published run, or the companion workflow's answer on a pull request, from a fresh shallow clone. Gives the
 * problems. It runs in this process, because starting another would take half the time of a sequence.
 */
export async function runProduct(hosted: HostedRepository, modelUrl: string, respondOn?: number) {
  const { path } = await runnerClone(hosted);
  const invocation = {
    cwd: path,
    env: { ...CLEAN_ENV, ...hosted.env },
    options: { publish: true, model: "scripted", baseUrl: modelUrl },
    secrets: new Secrets(),
    apiKey: KEY,
    token: hosted.env.AI_TASKS_GITHUB_TOKEN,
    signal: new AbortController().signal,
    emit() {},
  };
  const { result } = await (respondOn ? respond(invocation, respondOn) : run(invocation));
  rmSync(path, { recursive: true });
  return [...result.problems, ...result.tasks.flatMap(({ problems }) => problems)];
}
