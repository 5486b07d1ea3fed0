import { Client, StreamableHTTPClientTransport, type Tool, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { hasCode, Stopped } from "../../core/errors.js";
import type { Redact } from "../../core/redact.js";
import { collapse, tail } from "../../core/text.js";
import type { McpSetup } from "../../instance/agent-setup.js";
import { excerpt } from "../../model/classify-failure.js";
import { fetchFor, rootCause } from "../../model/fetch.js";

export type McpContext = { top: string; env: NodeJS.ProcessEnv; redact: Redact };

// `npx` may have to fetch the server first.
const START_TIMEOUT = 180_000;
const KEPT_STDERR = 64 * 1024;

/** The connection to one MCP server. Creating it starts the server, or connects to it. */
export class McpConnection {
  readonly client = new Client({ name: "ai-tasks", version: "1" });
  /** Rejects with a `Stopped`, since a task cannot judge as it was meant to without its tools. */
  readonly tools: Promise<Tool[]>;
  /** It worked, and then went away. */
  lost = false;
  private stderr = "";

  constructor(
    private readonly server: McpSetup,
    private readonly context: McpContext,
  ) {
    this.tools = this.start().catch(async (error: unknown) => {
      await this.close();
      if ("command" in server && hasCode(error, "ENOENT")) {
        throw new Stopped(`The MCP server ${server.name} cannot start: ${server.command} was not found.`, true);
      }
      throw new Stopped(`The MCP server ${server.name} cannot be used: ${this.explain(error)}`, true);
    });
  }

  /** The cause of a failure, with the end of what the server wrote to standard error. */
  explain(error: unknown): string {
    const { redact } = this.context;
    const said = tail(collapse(redact(this.stderr)), 500);
    return `${excerpt(rootCause(error), redact)}${said && `. It wrote: ${said}`}`;
  }

  async close(): Promise<void> {
    await this.client.close().catch(() => {});
  }

  private async start(): Promise<Tool[]> {
    await this.client.connect(this.transport(), { timeout: START_TIMEOUT });
    const { tools } = await this.client.listTools();
    this.client.onclose = () => {
      this.lost = true;
    };
    return tools;
  }

  private transport(): Transport {
    const { server } = this;
    const { top, env } = this.context;
    if ("url" in server) {
      if (!/^https?:/i.test(server.url) || !URL.canParse(server.url)) throw new Error("its url is no http(s) address.");
      const options = { requestInit: { headers: server.headers }, fetch: fetchFor(server.url, env) };
      return new StreamableHTTPClientTransport(new URL(server.url), options);
    }
    // On our own standard error, a server could write workflow commands.
    const { command, args } = server;
    const transport = new StdioClientTransport({ command, args, env: server.env, cwd: top, stderr: "pipe" });
    transport.stderr?.on("data", (chunk: Buffer) => {
      this.stderr = (this.stderr + chunk.toString()).slice(-KEPT_STDERR);
    });
    return transport;
  }
}
