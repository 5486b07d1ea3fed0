import { EndpointError, Stopped, UserError } from "../core/errors.js";
import type { Secrets } from "../core/redact.js";
import type { AgentSetup, ModelChoice } from "../instance/agent-setup.js";
import type { Converse } from "../instance/conversation.js";
import type { Pool } from "../model/endpoint-pool.js";
import { resolveEndpoint, secretHeaders } from "../model/providers.js";
import type { Environment } from "../model/proxy.js";
import { signInOf } from "./claude-code/launch-options.js";
import type { McpServers } from "./mcp/servers.js";
import { valuesGivenTo } from "./mcp/variables.js";
import type { Engine } from "./run-conversation.js";
import type { Tool } from "./tools/tool.js";
import type { Transcripts } from "./transcripts.js";

export type Models = { converseFor(setup: AgentSetup): Converse; close(): Promise<void> };

/**
 * One for the whole run, so that tasks share an endpoint's client and rate limiting, and an MCP server.
 * Nothing is checked, loaded or started before the first conversation, since an idle run needs no model.
 */
export function openModels(options: {
  choice: ModelChoice;
  secrets: Secrets;
  needsPrice: boolean;
  /** An absolute directory in which to save each conversation. */
  transcripts?: string;
  /** The top of the checkout. */
  top: string;
  env: Environment;
}): Models {
  const { choice, secrets, needsPrice, top, env } = options;
  const { redact } = secrets;
  secrets.add(choice.apiKey);
  let pool: Promise<Pool> | undefined;
  let servers: Promise<McpServers> | undefined;
  let transcripts: Promise<Transcripts> | undefined;

  async function engineFor(setup: AgentSetup): Promise<Engine> {
    if (setup.engine === "claude-code") {
      return (await import("./claude-code/engine.js")).claudeCode(setup, { choice, env, redact });
    }
    const destination = resolveEndpoint(choice, setup);
    pool ??= import("../model/endpoint-pool.js").then(({ Pool }) => new Pool({ env, redact, needsPrice }));
    const opened = await pool;
    return { model: destination.model, open: (...given) => opened.dialogue(destination, setup, ...given) };
  }

  async function mcpTools({ mcp = [] }: AgentSetup): Promise<Tool[]> {
    if (mcp.length === 0) return [];
    servers ??= import("./mcp/servers.js").then(({ McpServers }) => new McpServers({ top, env, redact }));
    return (await servers).tools(mcp);
  }

  function transcriptsIn(directory: string): Promise<Transcripts> {
    transcripts ??= import("./transcripts.js").then(({ Transcripts }) => new Transcripts(directory, redact));
    return transcripts;
  }

  return {
    close: async () => (await servers)?.close(),
    converseFor(setup) {
      addSecrets(secrets, setup, env);
      return async (request, context) => {
        try {
          context.signal.throwIfAborted();
          const engine = await engineFor(setup);
          const transcript = options.transcripts
            ? (await transcriptsIn(options.transcripts)).listener(context)
            : undefined;
          const { runConversation } = await import("./run-conversation.js");
          const means = { engine, mcpTools: () => mcpTools(setup), transcript, redact };
          return await runConversation(means, setup, request, context);
        } catch (error) {
          context.signal.throwIfAborted();
          if (error instanceof UserError || error instanceof EndpointError || error instanceof Stopped) {
            error.message = redact(error.message);
          }
          throw error;
        }
      };
    },
  };
}

function addSecrets(secrets: Secrets, { apiKey, headers, engine, mcp = [] }: AgentSetup, env: Environment): void {
  for (const secret of [apiKey, ...secretHeaders(headers)]) secrets.add(secret);
  if (engine === "claude-code") secrets.addVariables(signInOf(env));
  for (const pair of mcp.flatMap((server) => valuesGivenTo(server, env))) secrets.addNamed(...pair);
}
