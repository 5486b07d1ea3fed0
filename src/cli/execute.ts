import { resolve } from "node:path";
import { finish, takeCharge } from "../commands/host.js";
import { parseOptions } from "../commands/options.js";
import { describeError } from "../commands/reports.js";
import type { Invocation } from "../commands/session.js";
import { UserError } from "../core/errors.js";
import { Secrets } from "../core/redact.js";
import { forLog, jsonForLog } from "../report/escape.js";
import { renderResult } from "../report/result-text.js";
import type { Request } from "./program.js";
import { painterFor, startProgress } from "./progress.js";

/** `result` is what `--json` prints, and `text` is what people see in its place. */
type Output = { result: { ok: boolean; problems: string[] }; text: string };

export async function execute(request: Request | { error: string }, json: boolean): Promise<void> {
  const { env } = process;
  const secrets = new Secrets();
  secrets.add(env.AI_TASKS_API_KEY);
  secrets.add(env.AI_TASKS_GITHUB_TOKEN);
  const progress = await startProgress(process.stderr);
  const signal = takeCharge((text) => progress.log(secrets.redact(text)));

  let output: Output;
  try {
    if ("error" in request) throw new UserError(`${request.error}\nSee ai-tasks --help.`);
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
  const paint = painterFor(process.stderr);
  for (const problem of output.result.problems) process.stderr.write(`${paint("red", "Error:")} ${forLog(problem)}\n`);
  const shown = json ? jsonForLog(output.result) : output.text;
  if (shown) process.stdout.write(`${shown}\n`);
  await finish(output.result.ok);
}

async function dispatch({ command, operands, flags }: Request, invocation: Invocation): Promise<Output> {
  if (command === "reject" || command === "dismiss" || command === "redo") {
    const text = String(flags.reason ?? flags.note ?? "").trim();
    if (command === "reject" && text === "")
      throw new UserError("--reason is empty. Say why, so that later runs learn from it.");
    const { review } = await import("../commands/review.js");
    const result = await review(invocation, { verb: command, text, force: flags.force === true }, operands);
    return { result, text: result.answers.map(({ message }) => forLog(message.replaceAll("`", ""))).join("\n") };
  }
  if (command === "test") {
    const result = await (await import("../commands/test/index.js")).test(invocation);
    return { result, text: (await import("../report/test-text.js")).renderTests(result, painterFor(process.stdout)) };
  }
  const report =
    command === "publish"
      ? await (await import("../commands/publish.js")).publish(invocation)
      : await (await import("../commands/run.js")).run(invocation);
  return { result: report.result, text: renderResult(report.tasks, painterFor(process.stdout)) };
}
