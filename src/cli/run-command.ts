import { resolve } from "node:path";
import { UserError } from "../core/errors.js";
import { Secrets } from "../core/redact.js";
import type { RunReport } from "../core/run-result.js";
import { forLog, jsonForLog } from "../report/escape.js";
import { renderResult } from "../report/result-text.js";
import { parseOptions } from "../runtime/options.js";
import type { Invocation } from "../runtime/session.js";
import { finish, handleSignalsAndOutput } from "../runtime/signals-and-exit.js";
import { describeError } from "../runtime/task-report.js";
import { withSarif } from "../runtime/write-sarif.js";
import { startProgress } from "./live-progress.js";
import type { Request } from "./parse-arguments.js";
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
    const options = parseOptions(({ flag }) => {
      const value = request.flags[flag.replace(/-(.)/g, (_dash, letter: string) => letter.toUpperCase())];
      return { label: `--${flag}`, text: value === undefined ? undefined : [value].flat().join("\n") };
    });
    const [apiKey, token] = [env.AI_TASKS_API_KEY || undefined, env.AI_TASKS_GITHUB_TOKEN?.trim() || undefined];
    const cwd = resolve(String(request.flags.cwd ?? "."));
    output = await dispatch(request, { cwd, env, options, secrets, apiKey, token, signal, emit: progress.show });
  } catch (error) {
    const result = { ok: false, problems: [secrets.redact(describeError(error))], tasks: [] };
    output = { result, text: "" };
  }
  progress.end();
  if (json) process.stdout.write(`${jsonForLog(output.result)}\n`);
  else if (output.text) await print(process.stdout, output.text);
  const paint = painterFor(process.stderr);
  for (const problem of output.result.problems)
    await print(process.stderr, `${paint("red", "Error:")} ${forLog(problem)}`);
  await finish(output.result.ok);
}

async function dispatch({ command, operands, flags }: Request, invocation: Invocation): Promise<Output> {
  const paint = painterFor(process.stdout);
  const written = (flag: string): string | undefined => flags[flag]?.toString().trim();
  const ofRun = async (report: RunReport): Promise<Output> => ({
    result: (await withSarif(invocation, report)).result,
    text: renderResult(report.tasks, paint),
  });
  switch (command) {
    case "reject":
    case "dismiss":
    case "redo": {
      const text = written("reason") ?? written("note") ?? "";
      if (command === "reject" && text === "")
        throw new UserError('Say why, so that later runs learn from it: --reason "…".');
      const { review } = await import("../commands/review.js");
      const result = await review(invocation, { verb: command, text, force: flags.force === true }, operands);
      return { result, text: result.answers.map(({ message }) => forLog(message.replaceAll("`", ""))).join("\n") };
    }
    case "status": {
      const result = await (await import("../commands/status/index.js")).status(invocation);
      return { result, text: (await import("../report/status-text.js")).renderStatus(result, paint) };
    }
    case "init": {
      const [{ init }, { withDialogue }] = await Promise.all([
        import("../commands/init/index.js"),
        import("./ask-user.js"),
      ]);
      const request = { uses: written("uses"), newTask: written("new") };
      const result = await withDialogue(!flags.json && !flags.yes, (dialogue) =>
        init(invocation, { ...request, dialogue }),
      );
      return { result, text: (await import("../report/init-text.js")).renderInit(result, paint) };
    }
    case "test": {
      const result = await (await import("../commands/test/index.js")).test(invocation);
      return { result, text: (await import("../report/test-text.js")).renderTests(result, paint) };
    }
    case "plan":
      return (await import("../commands/plan.js")).plan(invocation, operands.join(" "));
    case "publish":
      return ofRun(await (await import("../commands/publish.js")).publish(invocation));
    default:
      return ofRun(await (await import("../commands/run.js")).run(invocation));
  }
}
