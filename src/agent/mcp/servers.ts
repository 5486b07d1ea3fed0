import { type CallToolResult, type Tool as McpTool, ProtocolError } from "@modelcontextprotocol/client";
import { Stopped, UserError } from "../../core/errors.js";
import { hash } from "../../core/hash.js";
import { isRecord } from "../../core/is-record.js";
import { shorten } from "../../core/text.js";
import type { McpSetup } from "../../instance/agent-setup.js";
import { type CallContext, CallError, type Tool } from "../tools/tool.js";
import { McpConnection, type McpContext } from "./connection.js";
import { withVariables } from "./variables.js";

/** How long a call may stay silent. One that reports progress may take as long as its conversation has. */
const CALL_TIMEOUT = 300_000;

/** A run's MCP servers. Each is started once, for all the conversations and tasks that give it the same settings. */
export class McpServers {
  private readonly connections = new Map<string, McpConnection>();
  /** Includes those that were lost and replaced, which still have to be closed. */
  private readonly allOpened: McpConnection[] = [];

  constructor(private readonly context: McpContext) {}

  async tools(servers: readonly McpSetup[]): Promise<Tool[]> {
    return (await Promise.all(servers.map((server) => this.toolsOf(server)))).flat();
  }

  /** Closes all at once, since a server that ignores the end of its input takes seconds to stop. */
  async close(): Promise<void> {
    await Promise.all(this.allOpened.splice(0).map((connection) => connection.close()));
  }

  private async toolsOf(server: McpSetup): Promise<Tool[]> {
    const connection = this.connectionTo(server);
    const listed = await connection.tools;
    return server.tools.map((name) => {
      const found = listed.find((tool) => tool.name === name);
      if (found) return toolFrom(found, server, connection);
      const names = shorten(listed.map((tool) => tool.name).join(", "), 1000) || "none";
      throw new Stopped(`The MCP server ${server.name} has no tool "${name}". Its tools are: ${names}.`, true);
    });
  }

  private connectionTo(server: McpSetup): McpConnection {
    const key = JSON.stringify({ ...server, tools: undefined, readOnly: undefined });
    const known = this.connections.get(key);
    if (known && !known.lost) return known;
    const connection = new McpConnection(withVariables(server, this.context.env), this.context);
    this.connections.set(key, connection);
    this.allOpened.push(connection);
    return connection;
  }
}

function toolFrom(listed: McpTool, server: McpSetup, connection: McpConnection): Tool<Record<string, unknown>> {
  const readOnly = server.readOnly?.includes(listed.name) ?? listed.annotations?.readOnlyHint;
  // Either guess would do harm: the judge would write, or would silently go without the tool.
  if (readOnly === undefined) {
    throw new Stopped(
      `The MCP server ${server.name} does not say whether "${listed.name}" only reads. ` +
        `Set agent.mcp.${server.name}.readOnly to true, false or a list of the tools that do.`,
      true,
    );
  }
  const { $schema: _, ...schema } = listed.inputSchema;
  const name = toolNameForModel(server.name, listed.name);
  return {
    spec: { name, description: listed.description ?? "", parameters: { properties: {}, ...schema } },
    readOnly,
    // The server checks the rest.
    parse: async (input) =>
      isRecord(input) ? { kind: "accepted", output: input } : { kind: "refused", problem: "They must be an object." },
    async run(input, context) {
      const result = await callTool(connection, server.name, { name: listed.name, arguments: input }, context);
      if (result.isError) throw new CallError(textOf(result));
      return textOf(result);
    },
  };
}

async function callTool(
  connection: McpConnection,
  server: string,
  params: { name: string; arguments: Record<string, unknown> },
  { signal, progress }: CallContext,
): Promise<CallToolResult> {
  try {
    return await connection.client.callTool(params, {
      signal,
      timeout: CALL_TIMEOUT,
      resetTimeoutOnProgress: true,
      onprogress: ({ message, progress: done, total }) => {
        const count = total ? `${done} of ${total}` : `${done}`;
        progress(message ?? count);
      },
    });
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ProtocolError) throw new CallError(error.message);
    // The model cannot put this right, and must not go on to find the unit clean. The next conversation reconnects.
    connection.lost = true;
    throw new UserError(`The MCP server ${server} failed in ${params.name}: ${connection.explain(error)}`);
  }
}

/** Providers take only letters, digits, `_` and `-`, up to 64. The hash keeps apart names that had to be changed. */
function toolNameForModel(server: string, tool: string): string {
  const whole = `${server}__${tool}`;
  const plain = whole.replace(/[^\w-]/g, "_");
  return plain === whole && plain.length <= 64 ? plain : `${plain.slice(0, 57)}_${hash(whole).slice(0, 6)}`;
}

function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return `${part.name}: ${part.uri}`;
    if (part.type === "resource" && "text" in part.resource) return part.resource.text;
    return `[The ${part.type} in this result is left out, since only text is passed on.]`;
  });
  const hasText = content.some(({ type }) => type === "text");
  if (!hasText && structuredContent !== undefined) parts.push(JSON.stringify(structuredContent));
  return parts.join("\n");
}
