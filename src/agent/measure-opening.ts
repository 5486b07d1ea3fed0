import type { AgentRequest } from "../api/agent.js";
import type { Phase } from "../api/basic-types.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import { tokensIn } from "../model/tokens-and-prices.js";
import { systemPrompt } from "./system-prompt.js";
import { toolsFor } from "./toolbox.js";
import { customTool } from "./tools/custom-tool.js";
import { submitToolFor } from "./tools/submit-result.js";

/** The tokens of the request with which a conversation would begin. An MCP server is not started, so its tools are left out. */
export function measureOpening<Output>(
  setup: AgentSetup,
  request: AgentRequest<Output>,
  phase: Phase,
): { prefix: number; prompt: number; hasTools: boolean } {
  const tools = toolsFor(setup, phase, [...(setup.tools ?? []), ...(request.tools ?? [])].map(customTool));
  const submitTool = submitToolFor(request, new AbortController().signal);
  const specs = [...tools, submitTool].map((tool) => tool?.spec);
  return {
    prefix: tokensIn([systemPrompt(setup, request), specs]),
    prompt: tokensIn(request.prompt),
    hasTools: tools.length > 0 || Boolean(setup.mcp?.length),
  };
}
