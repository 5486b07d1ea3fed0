import type { Phase } from "../core/agent.js";
import type { AgentSetup } from "../core/conversation.js";
import { FileError } from "../core/errors.js";
import type { ToolCall, ToolSpec } from "../model/protocol.js";
import { bash } from "./tools/bash.js";
import { edit, write } from "./tools/change.js";
import { grep } from "./tools/grep.js";
import { find, ls } from "./tools/list.js";
import { read } from "./tools/read.js";
import type { Reach, Tool } from "./tools/tool.js";

// The order is fixed, since tools are part of the prefix that providers cache.
const TOOLS = [read, grep, find, ls, edit, write, bash];

export function toolsFor(setup: AgentSetup, phase: Phase): Tool[] {
  const names = new Set<string>(phase === "fix" ? setup.fixTools : setup.judgeTools);
  // Skills are read with `read`, so a task that has them needs it.
  if (setup.skills.length > 0) names.add("read");
  return TOOLS.filter(({ spec }) => names.has(spec.name));
}

/** A call that is the model's mistake gives a result that says so. Any other fault is thrown. */
export async function runTool(call: ToolCall, tools: Tool[], offered: ToolSpec[], reach: Reach): Promise<string> {
  reach.signal.throwIfAborted();
  const tool = tools.find(({ spec }) => spec.name === call.name);
  if (!tool) {
    const names = offered.map(({ name }) => name).join(", ") || "none";
    return `Error: there is no tool ${JSON.stringify(call.name)} here. The tools are: ${names}.`;
  }
  if (call.input === undefined) return "Error: the arguments are not valid JSON. Send the call again.";
  try {
    return await tool.run(call.input, reach);
  } catch (error) {
    if (error instanceof FileError) return `Error: ${error.message}`;
    throw error;
  }
}
