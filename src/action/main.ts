import * as core from "@actions/core";
import { UserError } from "../core/errors.js";
import { Secrets } from "../core/redact.js";
import type { RunReport } from "../core/run-result.js";
import { forLog } from "../report/escape.js";
import { describeError } from "../runtime/fill-task-report.js";
import { parseList, parseOptions, wantsSuggestions } from "../runtime/option-table.js";
import type { Invocation } from "../runtime/session.js";
import { finish, handleSignalsAndOutput } from "../runtime/signals-and-exit.js";
import { withSarif } from "../runtime/write-sarif.js";
import { GroupedLog } from "./grouped-log.js";
import { annotate, presentRun, presentTests } from "./outputs-and-summary.js";
import { readTrigger, type Trigger } from "./trigger.js";

export async function main(): Promise<void> {
  const secrets = new Secrets(core.setSecret);
  const signal = handleSignalsAndOutput((text) => core.info(forLog(secrets.redact(text))));
  let ok: boolean;
  try {
    const invocation = readInvocation(secrets, signal);
    if (core.isDebug()) {
      const { debugConfigFiles } = await import("./debug-config-files.js");
      await debugConfigFiles(invocation.cwd, invocation.options.config);
    }
    ok = await dispatch(invocation, readTrigger(process.env));
  } catch (error) {
    ok = await presentRun(noTasks([secrets.redact(describeError(error))]));
  }
  await finish(ok);
}

function readInvocation(secrets: Secrets, signal: AbortSignal): Invocation {
  const { env } = process;
  const apiKey = core.getInput("api-key") || env.AI_TASKS_API_KEY || undefined;
  // The variable comes first here: the input has a default, which would otherwise always win.
  const token = env.AI_TASKS_GITHUB_TOKEN?.trim() || core.getInput("github-token") || undefined;
  for (const secret of [
    apiKey,
    token,
    core.getInput("github-token"),
    env.AI_TASKS_API_KEY,
    env.ACTIONS_RUNTIME_TOKEN,
  ]) {
    secrets.add(secret);
  }
  const log = new GroupedLog();
  return {
    cwd: env.GITHUB_WORKSPACE || process.cwd(),
    env,
    options: parseOptions(({ input }) => ({ label: `The input ${input}`, text: core.getInput(input) })),
    secrets,
    apiKey,
    token,
    maintainers: parseList(core.getInput("maintainers").replace(/[ \t]+/g, ",")),
    setUpSandbox: async () => (await import("./install-sandbox.js")).setUpSandbox(env),
    signal,
    emit: (event) => log.show(event),
  };
}

const NO_COMMAND_CARRIED_OUT =
  "No command was carried out. Commands need write access, and one that was not understood is answered on the pull request.";

/** Tells whether the step succeeded. Each command is loaded only when it is asked for, to keep start-up short. */
async function dispatch(invocation: Invocation, trigger: Trigger): Promise<boolean> {
  const command = core.getInput("command").toLowerCase() || (trigger.kind === "comment" ? "respond" : "run");
  if (invocation.options.dryRun && ["respond", "refresh", "publish"].includes(command)) {
    throw new UserError(`${command} has no dry run, so nothing was done. Remove the input dry-run.`);
  }
  switch (command) {
    case "run":
      return runOrCheck(invocation, trigger);
    case "respond":
      return respondToComment(invocation, trigger);
    case "refresh": {
      const { refresh } = await import("../commands/refresh/index.js");
      return presentRun(await refresh(invocation, trigger.sides.baseBranch));
    }
    case "publish": {
      const { publish } = await import("../commands/publish.js");
      return presentRun(await withSarif(invocation, await publish(invocation)));
    }
    case "test": {
      const { test } = await import("../commands/test/index.js");
      return presentTests(await test(invocation));
    }
    default:
      throw new UserError(
        `The input command must be run, respond, refresh, publish or test, not ${JSON.stringify(command)}.`,
      );
  }
}

/** On a pull request, a run that delivers nowhere only checks the units that the pull request changes. */
async function runOrCheck(given: Invocation, { kind, sides, pullRequest }: Trigger): Promise<boolean> {
  const number = given.options.pullRequest ?? pullRequest;
  if (wantsSuggestions(given.options) && number !== undefined) {
    const { suggest } = await import("../commands/suggest/index.js");
    const { report, isPosted } = await suggest(given, number, number === pullRequest ? sides : {});
    if (!isPosted) annotate(report.tasks);
    return presentRun(await withSarif(given, report));
  }
  // Otherwise a review that was started by hand with no number would publish.
  if (given.options.suggest && kind !== "pull request") {
    throw new UserError("suggest needs a pull request. Run it on pull_request, or give the input pull-request.");
  }
  const { publish = kind !== "pull request", outcome } = given.options;
  const invocation = { ...given, options: { ...given.options, publish } };
  if (kind !== "pull request" || publish || outcome !== undefined) {
    const { run } = await import("../commands/run.js");
    return presentRun(await withSarif(invocation, await run(invocation)));
  }
  const { check } = await import("../commands/check.js");
  const { report, inChange } = await check(invocation, sides);
  annotate(inChange);
  return presentRun({ ...(await withSarif(invocation, report)), tasks: inChange });
}

async function respondToComment(invocation: Invocation, { kind, pullRequest, commentId }: Trigger): Promise<boolean> {
  if (pullRequest !== undefined) {
    const { respond } = await import("../commands/respond.js");
    return presentRun(await respond(invocation, pullRequest, commentId), NO_COMMAND_CARRIED_OUT);
  }
  // Comments on issues raise the same event.
  if (kind === "comment") return presentRun(noTasks([]));
  throw new UserError(
    "respond needs a comment on a pull request. Run it on issue_comment and pull_request_review_comment.",
  );
}

function noTasks(problems: string[]): RunReport {
  return { result: { ok: problems.length === 0, problems, tasks: [] }, tasks: [] };
}
