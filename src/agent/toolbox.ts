import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import type { CheckedCall } from "../api/agent-tools.js";
import type { Phase } from "../api/basic-types.js";
import { FileError, messageOf, Stopped, UserError } from "../core/errors.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import { isRecord, type ToolResult } from "../model/protocol.js";
import { isSkillPath } from "./skills.js";
import { untilAborted } from "./time-limit.js";
import { bash } from "./tools/bash.js";
import { edit, write } from "./tools/edit-and-write.js";
import { find, ls } from "./tools/find-and-ls.js";
import { grep } from "./tools/grep.js";
import { read } from "./tools/read.js";
import { CallError, type Reach, type Tool } from "./tools/tool.js";

// The order is fixed, since tools are part of the prefix that providers cache.
const BUILT_IN: Tool[] = [read, grep, find, ls, edit, write, bash];

/** The built-in tools that the task names, and those of its own that the phase allows. */
export function toolsFor(setup: AgentSetup, phase: Phase, own: Tool[]): Tool[] {
  const names = new Set<string>(phase === "fix" ? setup.fixTools : setup.judgeTools);
  // Skills are read with `read`, so a task that has them needs it.
  if (setup.skills.length > 0) names.add("read");
  const twice = own.find((tool, index) => own.findIndex(({ spec }) => spec.name === tool.spec.name) < index);
  if (twice) throw new Stopped(`The task has two tools named ${twice.spec.name}. Rename one of them.`, true);
  return [...BUILT_IN.filter(({ spec }) => names.has(spec.name)), ...own.filter((t) => t.readOnly || phase === "fix")];
}

/** Runs the calls of one conversation. The model's mistakes are results that say so, and any other fault is thrown. */
export class Toolbox {
  constructor(
    private readonly tools: Tool[],
    /** The names of all that the model was offered. */
    private readonly offered: string[],
    private readonly setup: AgentSetup,
    private readonly reach: Omit<Reach, "progress">,
    private readonly emit: (event: AgentEvent) => void,
  ) {}

  /** Neighbouring calls that only read run at once. One that writes waits for those before it, and holds up the rest. */
  async run(calls: ToolCall[]): Promise<Map<ToolCall, ToolResult>> {
    const mayShare = (call: ToolCall | undefined): boolean =>
      call !== undefined && this.setup.toolExecution !== "sequential" && this.toolOf(call)?.readOnly !== false;
    const batches: ToolCall[][] = [];
    for (const [index, call] of calls.entries()) {
      if (mayShare(call) && mayShare(calls[index - 1])) batches.at(-1)?.push(call);
      else batches.push([call]);
    }

    const results = new Map<ToolCall, ToolResult>();
    for (const batch of batches) {
      const running = batch.map(async (call) => results.set(call, await this.runOne(call)));
      // No call may still be running once the conversation has failed.
      await Promise.allSettled(running);
      await Promise.all(running);
    }
    return results;
  }

  private toolOf(call: ToolCall): Tool | undefined {
    return this.tools.find(({ spec }) => spec.name === call.name);
  }

  private async runOne(call: ToolCall): Promise<ToolResult> {
    const { signal, redact, longResults } = this.reach;
    signal.throwIfAborted();
    this.emit({ kind: "toolStart", call });
    const result = await this.carryOut(call).catch(asResult);
    // Some servers refuse an empty result.
    const text = longResults.bound(redact(result.text).toWellFormed()) || "[Nothing.]";
    this.emit({ kind: "toolEnd", call, result: text, isError: result.isError });
    return { ...result, text };
  }

  private async carryOut(call: ToolCall): Promise<ToolResult> {
    const { phase, unit, signal } = this.reach;
    const { tool, input } = await this.check(call);
    // The schema of the tool of this name has just passed the input.
    const about = { call: { ...call, input } as CheckedCall, phase, unit, signal };

    const before = await this.hook("beforeToolExecution", () => this.setup.beforeToolExecution?.(about));
    if (before?.block) throw new CallError(`the call was blocked. ${before.block}`);

    let running = true;
    const progress = (message: string): void => void (running && this.emit({ kind: "toolUpdate", call, message }));
    const work = async (): Promise<ToolResult> => ({
      text: await tool.run(input, { ...this.reach, progress }),
      isError: false,
      lasting: tool === read && isRecord(input) && isSkillPath(String(input.path)),
    });
    const result = await work().catch(asResult);
    running = false;

    const outcome = { ...about, result: result.text, isError: result.isError };
    const after = await this.hook("afterToolExecution", () => this.setup.afterToolExecution?.(outcome));
    return after
      ? { ...result, text: String(after.result), isError: Boolean(after.isError ?? result.isError) }
      : result;
  }

  private async check(call: ToolCall): Promise<{ tool: Tool; input: unknown }> {
    const tool = this.toolOf(call);
    if (!tool) {
      const names = this.offered.join(", ") || "none";
      throw new CallError(`there is no tool ${JSON.stringify(call.name)} here. The tools are: ${names}.`);
    }
    if (call.input === undefined) throw new CallError("the arguments are not valid JSON. Send the call again.");
    const verdict = await untilAborted(tool.parse(call.input), this.reach.signal);
    if (verdict.kind === "refused") throw new CallError(`the arguments do not fit ${call.name}.\n${verdict.problem}`);
    return { tool, input: verdict.output };
  }

  /** A guard that throws, or answers in a form that would be ignored, fails the unit, so that no call slips past it. */
  private async hook(name: keyof typeof ANSWERS, call: () => unknown): Promise<Record<string, unknown> | undefined> {
    const { signal } = this.reach;
    const answer = await untilAborted((async () => call())(), signal).catch((error: unknown) => {
      signal.throwIfAborted();
      throw new UserError(`${name} threw: ${messageOf(error)}`, { cause: error });
    });
    if (answer === undefined || answer === null) return undefined;
    const field = ANSWERS[name];
    if (isRecord(answer) && typeof answer[field] === "string" && (answer[field] || field === "result")) return answer;
    throw new UserError(`${name} must return nothing, or { ${field}: "…" }.`);
  }
}

const ANSWERS = { beforeToolExecution: "block", afterToolExecution: "result" };

function asResult(error: unknown): ToolResult {
  if (error instanceof CallError || error instanceof FileError)
    return { text: `Error: ${error.message}`, isError: true };
  throw error;
}
