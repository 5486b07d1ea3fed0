import type { AgentRequest } from "../core/agent.js";
import type { AgentSetup, ConversationContext } from "../core/conversation.js";
import { UserError } from "../core/errors.js";
import { plural } from "../core/text.js";
import { Dialogue, type Model } from "../model/dialogue.js";
import { excerpt } from "../model/failures.js";
import type { ToolCall } from "../model/protocol.js";
import { SUBMIT, submission } from "./submission.js";
import { systemPrompt } from "./system-prompt.js";
import { withTimeLimit } from "./time-limit.js";
import { runTool, toolsFor } from "./toolbox.js";

const MOST_CORRECTIONS = 3;

export function runConversation<Output>(
  model: Model,
  setup: AgentSetup,
  request: AgentRequest<Output>,
  context: ConversationContext,
): Promise<{ output: Output; text: string }> {
  return withTimeLimit(setup.timeout, context.signal, (signal) => loop(model, setup, request, { ...context, signal }));
}

async function loop<Output>(
  model: Model,
  setup: AgentSetup,
  request: AgentRequest<Output>,
  { phase, files, meter, signal }: ConversationContext,
): Promise<{ output: Output; text: string }> {
  const tools = toolsFor(setup, phase);
  const result = submission(request, signal);
  const offered = [...tools.map(({ spec }) => spec), ...(result ? [result.spec] : [])];
  const reach = { files, skills: setup.skills, redact: model.redact, signal };
  const system = systemPrompt(setup, request);
  const opening = { system, prompt: request.prompt, tools: offered, thinkingLevel: setup.thinkingLevel };
  const dialogue = new Dialogue(model, opening, meter, signal);
  let corrections = 0;

  for (let turn = 0; turn < setup.maxTurns; turn++) {
    const { text, calls } = await dialogue.next();
    // With no schema there is no output, and the caller's type for it is `unknown`.
    if (!result && calls.length === 0) return { output: undefined as Output, text };

    const answers = new Map<ToolCall, string>();
    for (const call of calls) {
      if (!result || call.name !== SUBMIT) answers.set(call, await runTool(call, tools, offered, reach));
    }

    let problem = calls.length === 0 ? `It gave no result, and said: ${text || "nothing"}` : undefined;
    for (const call of calls) {
      if (!result || call.name !== SUBMIT) continue;
      const verdict = await result.assess(call.input);
      if (verdict.kind === "accepted") return { output: verdict.output, text };
      problem = verdict.problem;
      answers.set(call, `The result was not accepted.\n${problem}\nCall ${SUBMIT} again with the whole result.`);
    }
    if (problem !== undefined && ++corrections > MOST_CORRECTIONS) {
      const last = excerpt(problem, model.redact);
      throw new UserError(`The model gave no valid result after ${MOST_CORRECTIONS} corrections. ${last}`);
    }

    for (const call of calls) dialogue.addResult(call, answers.get(call) ?? "");
    if (calls.length === 0) dialogue.addMessage(`That is not a result. Call ${SUBMIT} with your result.`);
  }
  throw new UserError(
    `The model did not finish in ${plural(setup.maxTurns, "turn")}. Narrow the instructions, or raise \`agent.maxTurns\`.`,
  );
}
