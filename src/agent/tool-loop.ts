import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import { UserError } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import { plural, shorten } from "../core/text.js";
import type { Pace } from "../core/usage.js";
import { excerpt } from "../model/classify-failure.js";
import type { Conversation, Reply, ToolResult } from "../model/conversation.js";
import { Repeats } from "./repeats.js";
import type { TimeLimit } from "./time-limit.js";
import type { Toolbox } from "./toolbox.js";
import { SUBMIT, type SubmitTool } from "./tools/submit-result.js";
import type { ParseResult } from "./validate-schema.js";

// Some models put the namespace in which they were shown their tools before the name.
const NAMES_SUBMIT = new RegExp(`^(?:\\w+\\.)?${SUBMIT}$`);
const MOST_CORRECTIONS = 3;
const LONGEST_PROBLEM = 10_000;
const NOT_ENDED = "The conversation has not ended, since another call failed. Call this again when you are done.";
const ANSWER_NOW =
  "[The run's budget is nearly spent. Look at nothing more, and answer now with what you are already sure of.]";

type ToolLoop<Output> = {
  conversation: Conversation;
  toolbox: Toolbox;
  /** Missing where the request has no schema. */
  submitTool?: SubmitTool<Output>;
  maxTurns: number;
  /** Awaited before each turn. */
  awaitBudget(): ReturnType<Pace["nextTurn"]>;
  pausedDuring: TimeLimit["pausedDuring"];
  redact: Redact;
  emit(event: AgentEvent): void;
};

/**
 * Runs the model's tool calls, turn after turn, until it submits a valid result or, with no schema, calls no tool or
 * one that ends the conversation.
 */
export async function runToolLoop<Output>(loop: ToolLoop<Output>): Promise<{ output: Output; text: string }> {
  const { conversation, toolbox, submitTool, maxTurns, awaitBudget, redact, emit } = loop;
  const isSubmission = (call: ToolCall): boolean => submitTool !== undefined && NAMES_SUBMIT.test(call.name);
  const repeats = new Repeats();
  let corrections = 0;

  await awaitBudget();
  for (let turn = 1; turn <= maxTurns; turn++) {
    const { text, calls } = await takeTurn(turn, loop);
    // With no schema there is no output, and the caller's type for it is `unknown`.
    if (!submitTool && calls.length === 0) return { output: undefined as Output, text };
    const results = await toolbox.run(calls.filter((call) => !isSubmission(call)));

    const endings = submitTool ? [] : calls.filter((call) => toolbox.asksToEnd(call));
    const hasFailedCall = [...results.values()].some(({ isError }) => isError);
    if (endings.length > 0 && !hasFailedCall) return { output: undefined as Output, text };
    for (const call of endings) {
      const result = results.get(call);
      if (result && !result.isError) results.set(call, withNote(result, NOT_ENDED));
    }

    let problem = calls.length === 0 ? `It gave no result, and said: ${text || "nothing"}` : undefined;
    if (submitTool) {
      const inText = calls.length === 0 ? await submitTool.parseText(text) : undefined;
      if (inText?.kind === "accepted") return { output: inText.output, text };
      const submissions = calls.filter(isSubmission);
      for (const call of submissions) {
        const parsed = await parseSubmission(call, submissions, submitTool);
        if (parsed.kind === "accepted") return { output: parsed.output, text };
        problem = shorten(redact(parsed.problem), LONGEST_PROBLEM).toWellFormed();
        results.set(call, correctionFor(problem));
      }
    }
    if (problem !== undefined) {
      emit({ kind: "correction", problem });
      corrections++;
      if (corrections > MOST_CORRECTIONS) {
        throw new UserError(
          `The model gave no valid result after ${MOST_CORRECTIONS} corrections. ${excerpt(problem, redact)}`,
        );
      }
    }

    if (turn === maxTurns) break;
    const warning = problem === undefined ? repeats.check(results) : undefined;
    const note = (await awaitBudget()) === "answer now" ? ANSWER_NOW : warning;
    for (const call of calls) {
      const result = results.get(call) ?? { text: "", isError: true };
      // It travels in a result, since some servers refuse a user's message straight after a tool's.
      conversation.addResult(call, note && call === calls.at(-1) ? withNote(result, note) : result);
    }
    if (calls.length === 0) conversation.addMessage(`That is not a result. Call ${SUBMIT} with your result.`);
  }
  throw new UserError(
    `The model did not finish in ${plural(maxTurns, "turn")}. Narrow the instructions, or raise \`agent.maxTurns\`.`,
  );
}

async function takeTurn(turn: number, loop: ToolLoop<unknown>): Promise<Reply> {
  const { conversation, pausedDuring, redact, emit } = loop;
  emit({ kind: "turnStart", turn });
  const replying = conversation.nextReply();
  // What goes wrong is thrown below, once the request has been counted.
  if (conversation.isSlow) pausedDuring(replying).catch(() => {});
  const { cutOff, ...reply } = await replying;
  emit({ kind: "turnEnd", turn, ...reply });
  if (!cutOff) return reply;
  const reason = excerpt(cutOff, redact);
  const advice = /length|tokens/.test(reason) ? " Lower `agent.thinkingLevel`, or split or exclude the unit." : "";
  throw new UserError(`The model's answer was cut off (${reason}).${advice}`);
}

async function parseSubmission<Output>(
  call: ToolCall,
  allInTurn: ToolCall[],
  submitTool: SubmitTool<Output>,
): Promise<ParseResult<Output>> {
  // Some models submit each finding on its own. Taking the first would silently lose the rest.
  const differentInputs = new Set(allInTurn.map(({ input }) => JSON.stringify(input)));
  if (differentInputs.size > 1) return { kind: "refused", problem: "It came in several calls. Put all of it in one." };
  return submitTool.parse(call.input);
}

function withNote(result: ToolResult, note: string): ToolResult {
  return { ...result, text: `${result.text}\n${note}` };
}

function correctionFor(problem: string): ToolResult {
  const text = `The result was not accepted.\n${problem}\nCall ${SUBMIT} again with the whole result.`;
  return { text, isError: true, neverShed: true };
}
