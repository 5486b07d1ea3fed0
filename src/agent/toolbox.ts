import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import type { CheckedCall } from "../api/agent-tools.js";
import type { Phase } from "../api/basic-types.js";
import { FileError, messageOf, Stopped, UserError } from "../core/errors.js";
import { isRecord } from "../core/is-record.js";
import { untilAborted } from "../core/until-aborted.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import type { ToolResult } from "../model/conversation.js";
import { asRecord } from "../model/loose-json.js";
import { isSkillPath } from "./skills.js";
import { bash } from "./tools/bash.js";
import { edit, write } from "./tools/edit-and-write.js";
import { find, ls } from "./tools/find-and-ls.js";
import { grep } from "./tools/grep.js";
import { read } from "./tools/read.js";
import { type CallContext, CallError, type Tool } from "./tools/tool.js";

// The order is fixed, since tools are part of the prefix that providers cache.
const BUILT_IN: Tool[] = [read, grep, find, ls, edit, write, bash];

/** The built-in tools that the task names, and those of its own that the phase allows. */
export function toolsFor(setup: AgentSetup, phase: Phase, ownTools: Tool[]): Tool[] {
  const ownNames = ownTools.map(({ spec }) => spec.name);
  const duplicate = ownNames.find((name, index) => ownNames.indexOf(name) < index);
  if (duplicate !== undefined)
    throw new Stopped(`The task has two tools named ${duplicate}. Rename one of them.`, true);

  const wanted = new Set<string>(phase === "fix" ? setup.fixTools : setup.judgeTools);
  // Skills are read with `read`, so a task that has them needs it.
  if (setup.skills.length > 0) wanted.add("read");
  return [
    ...BUILT_IN.filter(({ spec }) => wanted.has(spec.name)),
    ...ownTools.filter(({ readOnly }) => readOnly || phase === "fix"),
  ];
}

/** Runs the calls of one conversation. The model's mistakes are results that say so, and any other fault is thrown. */
export class Toolbox {
  constructor(
    private readonly tools: Tool[],
    /** Every tool that the model was offered, which includes the one that submits its result. */
    private readonly offeredNames: string[],
    private readonly setup: AgentSetup,
    private readonly context: Omit<CallContext, "progress">,
    private readonly emit: (event: AgentEvent) => void,
  ) {}

  async run(calls: ToolCall[]): Promise<Map<ToolCall, ToolResult>> {
    const results = new Map<ToolCall, ToolResult>();
    for (const batch of this.inBatches(calls)) {
      const running = batch.map(async (call) => results.set(call, await this.runAndReport(call)));
      // No call may still be running once the conversation has failed, so wait for all before throwing.
      await Promise.allSettled(running);
      await Promise.all(running);
    }
    return results;
  }

  /** Whether this is a call to a tool with `ends: true`. */
  asksToEnd(call: ToolCall): boolean {
    return this.toolOf(call)?.ends === true;
  }

  /**
   * Neighbouring calls that only read run at once. One that writes or ends waits for those before it, and holds up the
   * rest.
   */
  private inBatches(calls: ToolCall[]): ToolCall[][] {
    const mayRunAtOnce = (call: ToolCall): boolean =>
      this.setup.toolExecution !== "sequential" && this.toolOf(call)?.readOnly !== false && !this.asksToEnd(call);
    const batches: ToolCall[][] = [];
    for (const call of calls) {
      const lastBatch = batches.at(-1);
      if (lastBatch?.every(mayRunAtOnce) && mayRunAtOnce(call)) lastBatch.push(call);
      else batches.push([call]);
    }
    return batches;
  }

  private toolOf(call: ToolCall): Tool | undefined {
    return this.tools.find(({ spec }) => spec.name === call.name);
  }

  private async runAndReport(call: ToolCall): Promise<ToolResult> {
    const { signal, redact, longResults } = this.context;
    signal.throwIfAborted();
    this.emit({ kind: "toolStart", call });
    const result = await this.runBetweenHooks(call).catch(mistakeAsResult);
    // Some servers refuse an empty result.
    const text = longResults.truncate(redact(result.text).toWellFormed()) || "[Nothing.]";
    this.emit({ kind: "toolEnd", call, result: text, isError: result.isError });
    return { ...result, text };
  }

  /** A hook that throws, or answers in a form that would be ignored, fails the unit, so that no call slips past it. */
  private async runBetweenHooks(call: ToolCall): Promise<ToolResult> {
    const { phase, unit, signal } = this.context;
    const { tool, input } = await this.parseCall(call);
    // The cast holds because the input has just passed the schema of the tool of this name.
    const about = { call: { ...call, input } as CheckedCall, phase, unit, signal };

    const before = await this.callHook("beforeToolExecution", async () => this.setup.beforeToolExecution?.(about));
    if (before !== undefined) {
      const { block } = asRecord(before);
      if (typeof block === "string" && block !== "") throw new CallError(`the call was blocked. ${block}`);
      throw new UserError('beforeToolExecution must return nothing, or { block: "…" }.');
    }

    const result = await this.runTool(tool, call, input);

    const finished = { ...about, result: result.text, isError: result.isError };
    const after = await this.callHook("afterToolExecution", async () => this.setup.afterToolExecution?.(finished));
    if (after === undefined) return result;
    const { result: text, isError } = asRecord(after);
    if (typeof text !== "string") throw new UserError('afterToolExecution must return nothing, or { result: "…" }.');
    return { ...result, text, isError: Boolean(isError ?? result.isError) };
  }

  private async parseCall(call: ToolCall): Promise<{ tool: Tool; input: unknown }> {
    const tool = this.toolOf(call);
    if (!tool) {
      const names = this.offeredNames.join(", ") || "none";
      throw new CallError(`there is no tool ${JSON.stringify(call.name)} here. The tools are: ${names}.`);
    }
    if (call.input === undefined) throw new CallError("the arguments are not valid JSON. Send the call again.");
    const parsed = await untilAborted(tool.parse(call.input), this.context.signal);
    if (parsed.kind === "refused") throw new CallError(`the arguments do not fit ${call.name}.\n${parsed.problem}`);
    return { tool, input: parsed.output };
  }

  private async runTool(tool: Tool, call: ToolCall, input: unknown): Promise<ToolResult> {
    let ended = false;
    const progress = (message: string): void => {
      if (!ended) this.emit({ kind: "toolUpdate", call, message });
    };
    try {
      const text = await tool.run(input, { ...this.context, progress });
      const readsSkill = tool === read && isRecord(input) && isSkillPath(String(input.path));
      return { text, isError: false, neverShed: readsSkill };
    } catch (error) {
      return mistakeAsResult(error);
    } finally {
      ended = true;
    }
  }

  /** Undefined if the hook returned nothing. */
  private async callHook(name: string, hook: () => Promise<unknown>): Promise<unknown> {
    const { signal } = this.context;
    try {
      return (await untilAborted(hook(), signal)) ?? undefined;
    } catch (error) {
      signal.throwIfAborted();
      throw new UserError(`${name} threw: ${messageOf(error)}`, { cause: error });
    }
  }
}

/** Throws any error that is not the model's mistake. */
function mistakeAsResult(error: unknown): ToolResult {
  if (!(error instanceof CallError || error instanceof FileError)) throw error;
  return { text: `Error: ${error.message}`, isError: true };
}
