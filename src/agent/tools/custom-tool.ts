import { z } from "zod";
import { type CustomTool, problemWithTool, type ToolContext } from "../../api/agent-tools.js";
import { messageOf, Stopped, UserError } from "../../core/errors.js";
import { matcher } from "../../core/globs.js";
import { LONGEST_TIMER } from "../../core/longest-timer.js";
import { plainPath } from "../../core/paths.js";
import { tail } from "../../core/text.js";
import { untilAborted } from "../../core/until-aborted.js";
import { compileSchema, describesObject } from "../validate-schema.js";
import { type CallContext, CallError, type Tool } from "./tool.js";

const EXEC_TIMEOUT = 120_000;

/** A task's own tool. */
export function customTool(custom: CustomTool): Tool {
  const problem = problemWithTool(custom);
  if (problem) throw new UserError(`The tools of agent.run ${problem}`);
  const { name, description, parameters = z.object({}), readOnly, ends } = custom;
  const { json, parse } = compileSchema<unknown>(parameters, `The schema of the tool ${name}`);
  if (!describesObject(json)) {
    throw new Stopped(`The parameters of the tool ${name} must describe an object, as z.object({ … }) does.`, true);
  }
  return {
    spec: { name, description, parameters: { type: "object", properties: {}, ...json } },
    readOnly,
    ends,
    parse,
    run: (input, context) => untilAborted(execute(custom, input, context), context.signal),
  };
}

/** What the tool throws goes back to the model, unless it stops the run or is no mistake of the model's. */
async function execute(custom: CustomTool, input: unknown, context: CallContext): Promise<string> {
  // An error such as a command that cannot be run at all fails the unit even if the tool catches it, since the model
  // would otherwise go on to judge without the tool.
  const fatalErrors: unknown[] = [];
  let text: string;
  try {
    text = resultText(await custom.execute(input, toolContextFor(custom, context, fatalErrors)));
  } catch (error) {
    if (fatalErrors.length > 0) throw fatalErrors[0];
    throw error instanceof Stopped ? error : new CallError(messageOf(error), { cause: error });
  }
  if (fatalErrors.length > 0) throw fatalErrors[0];
  return text;
}

function resultText(value: unknown): string {
  if (value === undefined) return "Done.";
  return typeof value === "string" ? value : (JSON.stringify(value) ?? String(value));
}

function toolContextFor({ name, readOnly }: CustomTool, context: CallContext, fatalErrors: unknown[]): ToolContext {
  const { files, phase, unit, signal, progress } = context;
  const checkMayWrite = (): void => {
    if (!readOnly) return;
    fatalErrors.push(new UserError(`The tool ${name} changes files, so it needs readOnly: false.`));
    throw fatalErrors[0];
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
        checkMayWrite();
        await files.write(plainPath(path), String(text));
      },
      async remove(path) {
        checkMayWrite();
        await files.remove(plainPath(path));
      },
    },
    async exec(command, args = [], { timeout = EXEC_TIMEOUT } = {}) {
      const words = [command, ...args].map(String);
      if (words.some((word) => word.includes("\0"))) throw new Error("A command cannot hold a NUL character.");
      const line = `exec -- ${words.map(quoteForShell).join(" ")}`;
      const result = await files.bash(line, { timeout: Math.min(timeout, LONGEST_TIMER), signal }).catch((error) => {
        fatalErrors.push(error);
        throw error;
      });
      if (result.exitCode === 0 && !result.timedOut) return { output: result.output };
      const ending = result.timedOut ? "timed out" : `failed with exit status ${result.exitCode ?? "unknown"}`;
      const output = tail(context.redact(result.output).trim(), 4000);
      throw Object.assign(new Error(`${command} ${ending}${output ? `:\n${output}` : "."}`), result);
    },
  };
}

function quoteForShell(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
