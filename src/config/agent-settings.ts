import { z } from "zod";
import { type CustomTool, problemWithTool, type ToolHooks } from "../api/agent-tools.js";
import { isRecord } from "../core/is-record.js";
import { PROTOCOLS } from "../core/protocols.js";
import { TIERS } from "../core/tiers.js";
import { mcpServers } from "./mcp-settings.js";
import { anyText, either, httpHeaders, list, number, oneOf, seconds, section, text, whole } from "./value-schemas.js";

export const JUDGE_TOOLS = ["read", "grep", "find", "ls"] as const;
const WRITING_TOOLS = ["edit", "write", "bash"] as const;

const dollars = number("dollars for a million tokens, such as 0.25", (value) => value >= 0 && value < Infinity);

const judgeTool = either(
  (value) => WRITING_TOOLS.some((tool) => tool === value),
  z.never({ error: ({ input }) => `cannot hold "${input}", since judging only reads. Move it to fixTools.` }),
  oneOf(JUDGE_TOOLS),
);

// z.object would copy the tool, and its `execute` may use `this`.
const customTool = z.custom<CustomTool>((tool) => !problemWithTool(tool), {
  error: ({ input }) => problemWithTool(input),
});

function toolHook<Name extends keyof ToolHooks>(): z.ZodType<ToolHooks[Name]> {
  return z.custom<ToolHooks[Name]>(
    (value) => typeof value === "function",
    "must be a function, so it belongs in a task in code.",
  );
}

export const agentShape = {
  model: either(isRecord, section({ provider: text, id: text }), text).optional(),
  baseUrl: text.regex(/^https?:\/\/\S+$/i, "must be a URL that starts with https:// or http://.").optional(),
  api: oneOf(PROTOCOLS).optional(),
  tier: oneOf(TIERS).optional(),
  apiKey: anyText.optional(),
  headers: httpHeaders.optional(),
  price: section({ input: dollars, cachedInput: dollars.optional(), output: dollars }).optional(),
  instructions: anyText.optional(),
  instructionsPath: text.optional(),
  hints: anyText.optional(),
  skills: list(text).optional(),
  judgeTools: list(judgeTool).optional(),
  fixTools: list(oneOf([...JUDGE_TOOLS, ...WRITING_TOOLS])).optional(),
  tools: list(customTool).optional(),
  mcp: mcpServers.optional(),
  toolExecution: oneOf(["parallel", "sequential"]).optional(),
  beforeToolExecution: toolHook<"beforeToolExecution">().optional(),
  afterToolExecution: toolHook<"afterToolExecution">().optional(),
  engine: oneOf(["built-in", "claude-code"]).optional(),
  contextWindow: whole(1000).optional(),
  stallTimeout: seconds.optional(),
  thinkingLevel: oneOf(["off", "minimal", "low", "medium", "high", "xhigh"]).optional(),
  timeout: seconds.optional(),
  maxTurns: whole(1).optional(),
};

export const agentSchema = section(agentShape, {
  provider: "Write model: { provider, id }.",
  mcpServers: 'Write "mcp".',
});

/** The agent's settings as one task or one entry gives them. */
export type AgentLayer = z.output<typeof agentSchema>;
