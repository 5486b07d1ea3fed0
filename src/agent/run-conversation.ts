import type { AgentRequest } from "../api/agent.js";
import { messageOf } from "../core/errors.js";
import { type Redact, redactData, type Secrets } from "../core/redact.js";
import { untilAborted } from "../core/until-aborted.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import type { ConversationContext } from "../instance/conversation.js";
import type { Conversation, ConversationControls, Opening } from "../model/conversation.js";
import { ConversationEvents, type Listener } from "./conversation-events.js";
import { systemPrompt } from "./system-prompt.js";
import { type TimeLimit, withTimeLimit } from "./time-limit.js";
import { runToolLoop } from "./tool-loop.js";
import { Toolbox, toolsFor } from "./toolbox.js";
import { customTool } from "./tools/custom-tool.js";
import { LongResults } from "./tools/long-results.js";
import { submitToolFor } from "./tools/submit-result.js";
import type { Tool } from "./tools/tool.js";

/** The way to reach one model: an HTTP endpoint, or the `claude` program. */
export type AgentEngine = {
  model: string;
  startConversation(opening: Opening, controls: ConversationControls): Promise<Conversation>;
};

type Services = { engine: AgentEngine; mcpTools(): Promise<Tool[]>; transcript?: Listener; secrets: Secrets };

/** One `agent.run`, from its first event to its last. */
export async function runConversation<Output>(
  services: Services,
  setup: AgentSetup,
  request: AgentRequest<Output>,
  context: ConversationContext,
): Promise<{ output: Output; text: string }> {
  const listeners = { transcript: services.transcript, onEvent: request.onEvent };
  const events = new ConversationEvents(context, services.secrets, listeners);
  const answer = await withTimeLimit(setup.timeout, events.signal, (timeLimit) =>
    converse(services, setup, request, context, events, timeLimit),
  ).catch(async (error: unknown) => {
    await events.end(messageOf(error));
    throw error;
  });
  await events.end();
  events.throwIfListenerFailed();
  return answer;
}

async function converse<Output>(
  { engine, mcpTools, secrets }: Services,
  setup: AgentSetup,
  request: AgentRequest<Output>,
  { phase, files, about, meter }: ConversationContext,
  events: ConversationEvents,
  { signal, pausedDuring }: TimeLimit,
): Promise<{ output: Output; text: string }> {
  const { emit } = events;
  // The model sees a file's credentials as they are, or it would write stars over them. What it says may quote them.
  const redact: Redact = (text) => {
    secrets.notice(text);
    return secrets.redactHeld(text);
  };
  const customTools = [...(setup.tools ?? []), ...(request.tools ?? [])].map(customTool);
  const serverTools = await untilAborted(mcpTools(), signal);
  const tools = request.withoutTools ? [] : toolsFor(setup, phase, [...customTools, ...serverTools]);
  const submitTool = submitToolFor(request, signal);
  const offered = submitTool ? [...tools, submitTool] : tools;
  const specs = offered.map(({ spec }) => redactData(spec, redact));
  const toolNames = specs.map(({ name }) => name);

  const longResults = new LongResults(toolNames.includes("read"));
  const callContext = { files, skills: setup.skills, longResults, redact, phase, unit: about.unit, signal };
  const toolbox = new Toolbox(tools, toolNames, setup, callContext, emit);
  const start = {
    model: engine.model,
    system: redact(systemPrompt(setup, request)).toWellFormed(),
    prompt: redact(request.prompt).toWellFormed(),
  };

  emit({ kind: "conversationStart", ...start, tools: toolNames });
  signal.throwIfAborted();
  const opening = { ...start, tools: specs, thinkingLevel: setup.thinkingLevel };
  const conversation = await engine.startConversation(opening, { meter: events.meter, emit, signal });
  const pace = meter.pace({ unit: about.unit, promptTokens: (start.system.length + start.prompt.length) / 4 });
  const awaitBudget = () => pausedDuring(pace.nextTurn(events.usage));
  try {
    const { maxTurns } = setup;
    return await runToolLoop({ conversation, toolbox, submitTool, maxTurns, awaitBudget, pausedDuring, redact, emit });
  } finally {
    pace.end();
    await conversation.close?.();
  }
}
