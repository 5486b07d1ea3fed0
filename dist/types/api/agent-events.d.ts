import type { Usage } from "./../core/usage.js";
/** A call as the model made it. `input` is undefined where the arguments were not JSON. */
export type ToolCall = {
id: string;
name: string;
input: unknown;
};
/** What happens in one `agent.run`, in order. A turn is one reply of the model, and turns are counted from 1. */
export type AgentEvent = {
kind: "conversationStart";
model: string;
system: string;
prompt: string;
tools: string[];
} | {
kind: "turnStart";
turn: number;
} | {
kind: "textDelta";
text: string;
} | {
kind: "thinkingDelta";
text: string;
}
/** The turn's deltas so far are void. The request is sent again if that can help. */
| {
kind: "requestFailed";
reason: string;
}
/** So many old tool results were taken out of the history, to make room. */
| {
kind: "outputShed";
results: number;
} | {
kind: "turnEnd";
turn: number;
text: string;
thinking: string;
calls: ToolCall[];
} | {
kind: "toolStart";
call: ToolCall;
} | {
kind: "toolUpdate";
call: ToolCall;
message: string;
} | {
kind: "toolEnd";
call: ToolCall;
result: string;
isError: boolean;
}
/** The result was missing or was not accepted. */
| {
kind: "correction";
problem: string;
} | {
kind: "conversationEnd";
usage: Usage;
error?: string;
};
