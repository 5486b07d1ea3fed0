import type { ZodType } from "./../zod/index.js";
import type { Protocol } from "./../core/protocols.js";
import type { Tier } from "./../core/tiers.js";
import type { AgentEvent } from "./agent-events.js";
import type { CustomTool, McpServer, ToolHooks } from "./agent-tools.js";
import type { Awaitable, JsonSchema, List } from "./basic-types.js";
export type AgentRequest<Output> = {
prompt: string;
/** Added to the system prompt. Keep it the same for every unit, so that providers can cache it. */
system?: string;
outputSchema?: ZodType<Output> | JsonSchema<Output>;
/** Returns what is wrong with an output that fits the schema. The model is then asked to correct it. */
check?: (output: Output) => Awaitable<string | undefined>;
/** Offered beside the task's own, for tools that need a hook's input. */
tools?: readonly CustomTool[];
/** Offers no tool at all, so that one request gives the answer. */
withoutTools?: boolean;
/** Called with each event. If it throws, the conversation fails. */
onEvent?: (event: AgentEvent) => unknown;
};
export type Agent = {
/** Starts a new conversation. */
run<Output = unknown>(request: AgentRequest<Output>): Promise<{
output: Output;
text: string;
}>;
};
export type ThinkingLevel = "off" | "minimal" | "low" | "medium" | "high" | "xhigh";
export type JudgeTool = "read" | "grep" | "find" | "ls";
export type FixTool = JudgeTool | "edit" | "write" | "bash";
/** Dollars a million tokens. */
export type Price = {
input: number;
cachedInput?: number;
output: number;
};
export type AgentSettings<Tool = CustomTool> = NoInfer<ToolHooks<Tool>> & {
engine?: "built-in" | "claude-code";
model?: string | {
provider: string;
id: string;
};
baseUrl?: string;
api?: Protocol;
/** `flex` is slower and half the price, where the provider has it. */
tier?: Tier;
apiKey?: string;
headers?: Record<string, string>;
price?: Price;
instructions?: string;
instructionsPath?: string;
/** Follows the instructions. Unlike a change to those, a change to this makes no unit due. */
hints?: string;
skills?: List;
judgeTools?: readonly JudgeTool[];
fixTools?: readonly FixTool[];
tools?: readonly Tool[];
mcp?: Record<string, McpServer>;
/** Whether the read-only calls of one reply run at once. Calls that write always keep their order. */
toolExecution?: "parallel" | "sequential";
thinkingLevel?: ThinkingLevel;
/** Tokens. Old tool output is shed as a conversation nears it. */
contextWindow?: number;
/** Seconds, for one `agent.run`. */
timeout?: number;
/** Seconds of silence in the middle of a reply, after which the request is sent again. */
stallTimeout?: number;
maxTurns?: number;
};
