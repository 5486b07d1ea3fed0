import type { AgentRequest } from "../api/agent.js";
import { messageOf } from "../core/errors.js";
import { type Redact, redactData } from "../core/redact.js";
import type { AgentSetup } from "../instance/agent-setup.js";
import type { ConversationContext } from "../instance/conversation.js";
import type { Dialogue, Opening, Oversight } from "../model/protocol.js";
import { type Listener, Watch } from "./conversation-events.js";
import { systemPrompt } from "./system-prompt.js";
import { untilAborted, withTimeLimit } from "./time-limit.js";
import { loop } from "./tool-loop.js";
import { Toolbox, toolsFor } from "./toolbox.js";
import { customTool } from "./tools/custom-tool.js";
import { LongResults } from "./tools/long-results.js";
import { submission as submissionFor } from "./tools/submit-result.js";
import type { Tool } from "./tools/tool.js";

/** What holds a conversation for one model: an endpoint, or the `claude` program. */
export type Engine = { model: string; open(opening: Opening, oversight: Oversight): Promise<Dialogue> };

export type Means = { engine: Engine; mcpTools(): Promise<Tool[]>; transcript?: Listener; redact: Redact };

/** One `agent.run`, from its first event to its last. */
export async function runConversation<Output>(
  means: Means,
  setup: AgentSetup,
  request: AgentRequest<Output>,
  context: ConversationContext,
): Promise<{ output: Output; text: string }> {
  const watch = new Watch(context, means.redact, { transcript: means.transcript, onEvent: request.onEvent });
  const answer = await withTimeLimit(setup.timeout, watch.signal, (signal) =>
    hold(means, setup, request, context, { meter: watch.meter, emit: watch.emit, signal }),
  ).catch(async (error: unknown) => {
    await watch.end(messageOf(error));
    throw error;
  });
  await watch.end();
  watch.throwIfListenerFailed();
  return answer;
}

async function hold<Output>(
  { engine, mcpTools, redact }: Means,
  setup: AgentSetup,
  request: AgentRequest<Output>,
  { phase, files, about }: ConversationContext,
  oversight: Oversight,
): Promise<{ output: Output; text: string }> {
  const { signal, emit } = oversight;
  const custom = [...(setup.tools ?? []), ...(request.tools ?? [])].map(customTool);
  const tools = toolsFor(setup, phase, [...custom, ...(await untilAborted(mcpTools(), signal))]);
  const submission = submissionFor(request, signal);
  const specs = redactData([...tools.map(({ spec }) => spec), ...(submission ? [submission.spec] : [])], redact);
  const names = specs.map(({ name }) => name);

  const longResults = new LongResults(names.includes("read"));
  const reach = { files, skills: setup.skills, longResults, redact, phase, unit: about.unit, signal };
  const toolbox = new Toolbox(tools, names, setup, reach, emit);
  const start = {
    model: engine.model,
    system: redact(systemPrompt(setup, request)).toWellFormed(),
    prompt: redact(request.prompt).toWellFormed(),
  };

  emit({ kind: "conversationStart", ...start, tools: names });
  signal.throwIfAborted();
  const dialogue = await engine.open({ ...start, tools: specs, thinkingLevel: setup.thinkingLevel }, oversight);
  try {
    return await loop({ dialogue, toolbox, submission, maxTurns: setup.maxTurns, redact, emit });
  } finally {
    await dialogue.close?.();
  }
}
