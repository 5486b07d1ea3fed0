import { isRecord, stringIn, type ToolResult, type ToolSpec } from "../../model/protocol.js";
import type { Message } from "./process.js";

/** Offers our tools to `claude`. It only passes results on: the loop runs the calls, as it does for any model. */
export class ToolServer {
  private readonly asking = new Map<string, (result: ToolResult) => void>();
  private readonly results = new Map<string, ToolResult>();

  constructor(
    private readonly tools: ToolSpec[],
    private readonly send: (message: Message) => void,
  ) {}

  /** Returns the id of the model's call, where the request is for one. */
  serve({ request_id, request }: Message): string | undefined {
    const respond = (response: Message): void =>
      this.send({ type: "control_response", response: { request_id, ...response } });
    const message = isRecord(request) && request.subtype === "mcp_message" ? request.message : undefined;
    if (!isRecord(message)) return void respond({ subtype: "error", error: "This is not supported." });
    const answer = (result: Message): void =>
      respond({ subtype: "success", response: { mcp_response: { jsonrpc: "2.0", id: message.id, result } } });

    const params = isRecord(message.params) ? message.params : {};
    if (message.method !== "tools/call") return void answer(this.describe(message.method, params));
    const id = isRecord(params._meta) ? stringIn(params._meta["claudecode/toolUseId"]) : "";
    this.asking.set(id, ({ text, isError }) => answer({ content: [{ type: "text", text }], isError }));
    this.deliver(id);
    return id;
  }

  give(id: string, result: ToolResult): void {
    this.results.set(id, result);
    this.deliver(id);
  }

  private deliver(id: string): void {
    const [answer, result] = [this.asking.get(id), this.results.get(id)];
    if (!answer || !result) return;
    this.asking.delete(id);
    this.results.delete(id);
    answer(result);
  }

  private describe(method: unknown, { protocolVersion }: Message): Message {
    if (method === "initialize") {
      return { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "ai-tasks", version: "1" } };
    }
    if (method !== "tools/list") return {};
    return { tools: this.tools.map(({ parameters, ...rest }) => ({ ...rest, inputSchema: parameters })) };
  }
}
