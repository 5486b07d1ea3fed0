import { isRecord } from "../../core/is-record.js";
import type { ToolResult, ToolSpec } from "../../model/conversation.js";
import { asRecord, asString, type JsonObject } from "../../model/loose-json.js";

/**
 * The MCP server that offers our tools to `claude`. It only passes results on: the tool loop runs the calls, as it does
 * for any model. So a call's result may be ready before or after `claude` asks for it.
 */
export class ToolServer {
  // Both are keyed by the id of the model's call.
  private readonly waitingRequests = new Map<string, (result: ToolResult) => void>();
  private readonly readyResults = new Map<string, ToolResult>();

  constructor(
    private readonly tools: ToolSpec[],
    private readonly send: (message: JsonObject) => void,
  ) {}

  /** Answers a control request of `claude`'s: at once or, for a tool call, when its result is provided. */
  serve({ request_id, request }: JsonObject): { isToolCall: boolean } {
    const respond = (response: JsonObject): void =>
      this.send({ type: "control_response", response: { request_id, ...response } });
    const { subtype, message } = asRecord(request);
    if (subtype !== "mcp_message" || !isRecord(message)) {
      respond({ subtype: "error", error: "This is not supported." });
      return { isToolCall: false };
    }

    const answer = (result: JsonObject): void =>
      respond({ subtype: "success", response: { mcp_response: { jsonrpc: "2.0", id: message.id, result } } });
    const params = asRecord(message.params);
    if (message.method !== "tools/call") {
      answer(this.resultOfMethod(message.method, params));
      return { isToolCall: false };
    }

    const callId = asString(asRecord(params._meta)["claudecode/toolUseId"]);
    this.waitingRequests.set(callId, ({ text, isError }) => answer({ content: [{ type: "text", text }], isError }));
    this.answerIfReady(callId);
    return { isToolCall: true };
  }

  provideResult(callId: string, result: ToolResult): void {
    this.readyResults.set(callId, result);
    this.answerIfReady(callId);
  }

  private answerIfReady(callId: string): void {
    const answer = this.waitingRequests.get(callId);
    const result = this.readyResults.get(callId);
    if (!answer || !result) return;
    this.waitingRequests.delete(callId);
    this.readyResults.delete(callId);
    answer(result);
  }

  private resultOfMethod(method: unknown, { protocolVersion }: JsonObject): JsonObject {
    switch (method) {
      case "initialize":
        return { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "ai-tasks", version: "1" } };
      case "tools/list":
        return { tools: this.tools.map(({ parameters, ...rest }) => ({ ...rest, inputSchema: parameters })) };
      default:
        return {};
    }
  }
}
