import type { AgentEvent, ToolCall } from "../api/agent-events.js";
import { UserError } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import { plural, shorten } from "../core/text.js";
import { excerpt } from "../model/classify-failure.js";
import type { Dialogue, Reply } from "../model/protocol.js";
import type { Toolbox } from "./toolbox.js";
import { SUBMIT, type Submission } from "./tools/submit-result.js";

const MOST_CORRECTIONS = 3;
const LONGEST_PROBLEM = 10_000;
const IN_PARTS = { kind: "refused", problem: "It came in several calls. Put all of it in one." } as const;

export type Parts<Output> = {
  dialogue: Dialogue;
  toolbox: Toolbox;
  /** Missing where the request has no schema. */
  submission?: Submission<Output>;
  maxTurns: number;
  redact: Redact;
  emit(event: AgentEvent): void;
};

export async function loop<Output>(parts: Parts<Output>): Promise<{ output: Output; text: string }> {
  const { dialogue, toolbox, submission, maxTurns, redact, emit } = parts;
  const submits = (call: ToolCall): boolean => submission !== undefined && call.name === SUBMIT;
  let corrections = 0;

  for (let turn = 1; turn <= maxTurns; turn++) {
    const { text, calls } = await takeTurn(turn, parts);
    // With no schema there is no output, and the caller's type for it is `unknown`.
    if (!submission && calls.length === 0) return { output: undefined as Output, text };
    const results = await toolbox.run(calls.filter((call) => !submits(call)));

    let problem = calls.length === 0 ? `It gave no result, and said: ${text || "nothing"}` : undefined;
    // Some models submit each finding on its own. Taking the first would lose the rest without a word.
    const inParts = new Set(calls.filter(submits).map(({ input }) => JSON.stringify(input))).size > 1;
    for (const call of calls) {
      if (!submission || !submits(call)) continue;
      const verdict = inParts ? IN_PARTS : await submission.assess(call.input);
      if (verdict.kind === "accepted") return { output: verdict.output, text };
      problem = shorten(redact(verdict.problem), LONGEST_PROBLEM).toWellFormed();
      const correction = `The result was not accepted.\n${problem}\nCall ${SUBMIT} again with the whole result.`;
      results.set(call, { text: correction, isError: true, lasting: true });
    }
    if (problem !== undefined) {
      emit({ kind: "correction", problem });
      const failure = `The model gave no valid result after ${MOST_CORRECTIONS} corrections.`;
      if (++corrections > MOST_CORRECTIONS) throw new UserError(`${failure} ${excerpt(problem, redact)}`);
    }

    for (const call of calls) dialogue.addResult(call, results.get(call) ?? { text: "", isError: true });
    if (calls.length === 0) dialogue.addMessage(`That is not a result. Call ${SUBMIT} with your result.`);
  }
  throw new UserError(
    `The model did not finish in ${plural(maxTurns, "turn")}. Narrow the instructions, or raise \`agent.maxTurns\`.`,
  );
}

async function takeTurn(turn: number, { dialogue, redact, emit }: Parts<unknown>): Promise<Reply> {
  emit({ kind: "turnStart", turn });
  const { cutOff, ...reply } = await dialogue.next();
  emit({ kind: "turnEnd", turn, ...reply });
  if (!cutOff) return reply;
  const reason = excerpt(cutOff, redact);
  const advice = /length|tokens/.test(reason) ? " Lower `agent.thinkingLevel`, or split or exclude the unit." : "";
  throw new UserError(`The model's answer was cut off (${reason}).${advice}`);
}
