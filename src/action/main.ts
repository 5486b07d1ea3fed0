import * as core from "@actions/core";
import { finish, takeCharge } from "../commands/host.js";
import { parseList, parseOptions } from "../commands/options.js";
import { describeError } from "../commands/reports.js";
import type { Invocation } from "../commands/session.js";
import { UserError } from "../core/errors.js";
import { Secrets } from "../core/redact.js";
import type { RunReport } from "../core/result.js";
import { forLog } from "../report/escape.js";
import { labelOf } from "../report/figures.js";
import { renderResult } from "../report/result-text.js";
import { renderSummary } from "../report/summary.js";
import { readTrigger } from "./event.js";
import { GroupedLog } from "./log.js";

export async function main(): Promise<void> {
  const secrets = new Secrets(core.setSecret);
  const signal = takeCharge((text) => core.info(forLog(secrets.redact(text))));
  const report = await dispatch(secrets, signal).catch(
    (error: unknown): RunReport => ({
      result: { ok: false, problems: [secrets.redact(describeError(error))], tasks: [] },
      tasks: [],
    }),
  );
  await present(report);
  await finish(report.result.ok);
}

async function dispatch(secrets: Secrets, signal: AbortSignal): Promise<RunReport> {
  const { env } = process;
  const apiKey = core.getInput("api-key") || env.AI_TASKS_API_KEY || undefined;
  // The input has a default, so a variable that the workflow sets would otherwise never count.
  const token = env.AI_TASKS_GITHUB_TOKEN?.trim() || core.getInput("github-token") || undefined;
  for (const secret of [apiKey, token, core.getInput("github-token"), env.AI_TASKS_API_KEY, env.ACTIONS_RUNTIME_TOKEN])
    secrets.add(secret);

  const trigger = readTrigger(env);
  const options = parseOptions(({ input }) => ({ label: `The input ${input}`, text: core.getInput(input) }));
  options.publish ??= trigger.kind !== "pull request";
  const log = new GroupedLog();
  const maintainers = parseList(core.getInput("maintainers").replace(/[ \t]+/g, ","));
  const cwd = env.GITHUB_WORKSPACE || process.cwd();
  const invocation: Invocation = {
    cwd,
    env,
    options,
    secrets,
    apiKey,
    token,
    maintainers,
    setUpSandbox: async () => (await import("./sandbox.js")).setUpSandbox(env),
    signal,
    emit: (event) => log.show(event),
  };

  const command = core.getInput("command").toLowerCase() || (trigger.kind === "comment" ? "respond" : "run");
  if (command === "run") return (await import("../commands/run.js")).run(invocation);
  if (command === "publish") return (await import("../commands/publish.js")).publish(invocation);
  if (command !== "respond")
    throw new UserError(`The input command must be run, respond or publish, not ${JSON.stringify(command)}.`);
  if (trigger.pullRequest !== undefined)
    return (await import("../commands/respond.js")).respond(invocation, trigger.pullRequest, trigger.commentId);
  // Comments on issues raise the same event.
  if (trigger.kind === "comment") return { result: { ok: true, problems: [], tasks: [] }, tasks: [] };
  throw new UserError(
    "respond needs a comment on a pull request. Run it on issue_comment and pull_request_review_comment.",
  );
}

async function present(report: RunReport): Promise<void> {
  const { result, tasks } = report;
  if (tasks.length > 0) core.info(renderResult(tasks));
  for (const problem of result.problems) core.error(forLog(problem));
  for (const { result: task, failed } of tasks) {
    for (const problem of task.problems.slice(0, 3))
      (failed ? core.error : core.warning)(forLog(problem), { title: labelOf(task) });
  }
  core.setOutput("result", JSON.stringify(result));
  core.setOutput(
    "findings",
    result.tasks.reduce((sum, { findings }) => sum + findings.new, 0),
  );
  core.setOutput(
    "fixes",
    result.tasks.reduce((sum, { fixes }) => sum + fixes.kept, 0),
  );
  core.setOutput("pull-requests", JSON.stringify(result.tasks.flatMap(({ pullRequest }) => pullRequest ?? [])));
  // Not every runner has job summaries.
  if (process.env.GITHUB_STEP_SUMMARY) await core.summary.addRaw(renderSummary(report)).write();
}
