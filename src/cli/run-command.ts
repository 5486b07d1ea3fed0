import { resolve } from "node:path";
import { UserError } from "../core/errors.js";
import { Secrets } from "../core/redact.js";
import type { RunReport } from "../core/run-result.js";
import { forLog, jsonForLog } from "../report/escape.js";
import { renderResult } from "../report/result-text.js";
import { describeError } from "../runtime/fill-task-report.js";
import { type Options, parseOptions, wantsSuggestions } from "../runtime/option-table.js";
import type { Invocation } from "../runtime/session.js";
import { finish, handleSignalsAndOutput } from "../runtime/signals-and-exit.js";
import { withSarif } from "../runtime/write-sarif.js";
import { startProgress } from "./live-progress.js";
import type { Flags, Request } from "./parse-arguments.js";
import { painterFor, print } from "./terminal.js";

/** `result` is what `--json` prints, and `text` is what people see in its place. */
type Output = { result: { ok: boolean; problems: string[] }; text: string };

export async function execute(request: Request | { error: string }, json: boolean): Promise<void> {
  const { env } = process;
  const secrets = new Secrets();
  secrets.add(env.AI_TASKS_API_KEY);
  secrets.add(env.AI_TASKS_GITHUB_TOKEN);
  const progress = await startProgress(process.stderr);
  const signal = handleSignalsAndOutput((text) => progress.log(secrets.redact(text)));

  let output: Output;
  try {
    if ("error" in request) throw new UserError(request.error);
    output = await dispatch(request, {
      cwd: resolve(String(request.flags.cwd ?? ".")),
      env,
      options: readOptions(request.flags),
      secrets,
      apiKey: env.AI_TASKS_API_KEY || undefined,
      token: env.AI_TASKS_GITHUB_TOKEN?.trim() || undefined,
      signal,
      emit: progress.show,
    });
  } catch (error) {
    const result = { ok: false, problems: [secrets.redact(describeError(error))], tasks: [] };
    output = { result, text: "" };
  }
  progress.end();
  if (json) process.stdout.write(`${jsonForLog(output.result)}\n`);
  else if (output.text) await print(process.stdout, output.text);
  const paint = painterFor(process.stderr);
  for (const problem of output.result.problems) {
    await print(process.stderr, `${paint("red", "Error:")} ${forLog(problem)}`);
  }
  await finish(output.result.ok);
}

function readOptions(flags: Flags): Options {
  return parseOptions(({ flag }) => {
    // commander keeps --max-units as maxUnits.
    const value = flags[flag.replace(/-(.)/g, (_dash, letter: string) => letter.toUpperCase())];
    return { label: `--${flag}`, text: Array.isArray(value) ? value.join("\n") : value?.toString() };
  });
}

/** Each command is loaded only when it is asked for, to keep start-up short. */
async function dispatch({ command, operands, flags }: Request, invocation: Invocation): Promise<Output> {
  const paint = painterFor(process.stdout);
  const flagText = (flag: string): string | undefined => flags[flag]?.toString().trim();
  const outputOfRun = async (report: RunReport): Promise<Output> => ({
    result: (await withSarif(invocation, report)).result,
    text: renderResult(report.tasks, paint),
  });
  switch (command) {
    case "reject":
    case "dismiss":
    case "redo":
    case "mute": {
      const text = flagText("reason") ?? flagText("note") ?? "";
      if (command === "reject" && text === "") {
        throw new UserError('Say why, so that later runs learn from it: --reason "…".');
      }
      if (command === "mute" && text === "") throw new UserError('Say why, for whoever finds the mute: --reason "…".');
      const { review } = await import("../commands/review.js");
      const result = await review(invocation, { verb: command, text, force: flags.force === true }, operands);
      const messages = [...result.answers.map(({ message }) => message), ...result.notes];
      return { result, text: messages.map((message) => forLog(message.replaceAll("`", ""))).join("\n") };
    }
    case "status": {
      const { status } = await import("../commands/status/index.js");
      const { renderStatus } = await import("../report/status-text.js");
      const result = await status(invocation);
      return { result, text: renderStatus(result, paint) };
    }
    case "init": {
      const { init } = await import("../commands/init/index.js");
      const { renderInit } = await import("../report/init-text.js");
      const { withTerminalUser } = await import("./ask-user.js");
      const request = { uses: flagText("uses"), newTask: flagText("new"), skipsCommands: flags.skipCommands === true };
      const mayAsk = !flags.json && !flags.yes;
      const result = await withTerminalUser(mayAsk, (user) => init(invocation, { ...request, user }));
      return { result, text: renderInit(result, paint) };
    }
    case "test": {
      const { test } = await import("../commands/test/index.js");
      const { renderTests } = await import("../report/test-text.js");
      const result = await test(invocation);
      return { result, text: renderTests(result, paint) };
    }
    case "plan": {
      const { plan } = await import("../commands/plan.js");
      return plan(invocation, operands.join(" "));
    }
    case "publish": {
      const { publish } = await import("../commands/publish.js");
      return outputOfRun(await publish(invocation));
    }
    default: {
      if (wantsSuggestions(invocation.options)) {
        const { suggest } = await import("../commands/suggest/index.js");
        return outputOfRun((await suggest(invocation, invocation.options.pullRequest)).report);
      }
      const { run } = await import("../commands/run.js");
      return outputOfRun(await run(invocation));
    }
  }
}
