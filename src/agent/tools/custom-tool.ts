import { z } from "zod";
import { type CustomTool, problemWithTool, type ToolContext } from "../../api/agent-tools.js";
import { messageOf, Stopped, UserError } from "../../core/errors.js";
import { matcher } from "../../core/globs.js";
import { LONGEST_TIMER } from "../../core/longest-timer.js";
import { plainPath } from "../../core/paths.js";
import { tail } from "../../core/text.js";
import { untilAborted } from "../time-limit.js";
import { describesObject, shapeOf } from "../validate-schema.js";
import { CallError, type Reach, type Tool } from "./tool.js";

const EXEC_TIMEOUT = 120_000;

/** A task's own tool. */
export function customTool(custom: CustomTool): Tool {
  const problem = problemWithTool(custom);
  if (problem) throw new UserError(`The tools of agent.run ${problem}`);
  const { name, description, parameters = z.object({}), readOnly } = custom;
  const { json, parse } = shapeOf<unknown>(parameters, `The schema of the tool ${name}`);
  if (!describesObject(json)) {
    throw new Stopped(`The parameters of the tool ${name} must describe an object, as z.object({ … }) does.`, true);
  }
  return {
    spec: { name, description, parameters: { type: "object", properties: {}, ...json } },
    readOnly,
    parse,
    run: (input, reach) => untilAborted(execute(custom, input, reach), reach.signal),
  };
}

async function execute(custom: CustomTool, input: unknown, reach: Reach): Promise<string> {
  // A command that cannot be run at all is no mistake of the model's, which would go on to judge without the tool.
  const faults: unknown[] = [];
  const outcome = await (async () =>
    resultText(await custom.execute(input, contextFor(custom, reach, faults))))().catch(
    (error: unknown) => new CallError(messageOf(error), { cause: error }),
  );
  if (faults.length > 0) throw faults[0];
  if (typeof outcome === "string") return outcome;
  throw outcome.cause instanceof Stopped ? outcome.cause : outcome;
}

function resultText(value: unknown): string {
  if (value === undefined) return "Done.";
  return typeof value === "string" ? value : (JSON.stringify(value) ?? String(value));
}

function contextFor({ name, readOnly }: CustomTool, reach: Reach, faults: unknown[]): ToolContext {
  const { files, phase, unit, signal, progress } = reach;
  const mayWrite = (): void => {
    if (!readOnly) return;
    faults.push(new UserError(`The tool ${name} changes files, so it needs readOnly: false.`));
    throw faults[0];
  };
  return {
    phase,
    unit,
    signal,
    progress: (message) => progress(String(message)),
    repo: {
      async list(globs, { ignore = [] } = {}) {
        for (const glob of [globs].flat()) files.watch(glob);
        const matches = matcher([globs].flat(), [ignore].flat());
        return files.paths().filter((path) => matches(path));
      },
      read: async (path) => files.read(plainPath(path)),
      exists: async (path) => files.exists(plainPath(path)),
      async write(path, text) {
        mayWrite();
        await files.write(plainPath(path), String(text));
      },
      async remove(path) {
        mayWrite();
        await files.remove(plainPath(path));
      },
    },
    async exec(command, args = [], { timeout = EXEC_TIMEOUT } = {}) {
      const words = [command, ...args].map(String);
      if (words.some((word) => word.includes("\0"))) throw new Error("A command cannot hold a NUL character.");
      const line = `exec -- ${words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")}`;
      const result = await files.bash(line, { timeout: Math.min(timeout, LONGEST_TIMER), signal }).catch((error) => {
        faults.push(error);
        throw error;
      });
      if (result.exitCode === 0 && !result.timedOut) return { output: result.output };
      const ending = result.timedOut ? "timed out" : `failed with exit status ${result.exitCode ?? "unknown"}`;
      const output = tail(reach.redact(result.output).trim(), 4000);
      throw Object.assign(new Error(`${command} ${ending}${output ? `:\n${output}` : "."}`), result);
    },
  };
}
