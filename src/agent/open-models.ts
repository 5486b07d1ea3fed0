import { EndpointError, Stopped, UserError } from "../core/errors.js";
import type { Secrets } from "../core/redact.js";
import type { AgentSetup, ModelChoice } from "../instance/agent-setup.js";
import type { ConversationContext, Converse } from "../instance/conversation.js";
import type { EndpointPool } from "../model/endpoint-pool.js";
import { resolveEndpoint, secretHeaders } from "../model/providers.js";
import { signInVariables } from "./claude-code/launch-options.js";
import type { Listener } from "./conversation-events.js";
import type { McpServers } from "./mcp/servers.js";
import { namedValuesOf } from "./mcp/variables.js";
import type { AgentEngine } from "./run-conversation.js";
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
  env: NodeJS.ProcessEnv;
}): Models {
  const { choice, secrets, needsPrice, top, env } = options;
  const { redact } = secrets;
  secrets.add(choice.apiKey);
  let pool: Promise<EndpointPool> | undefined;
  let servers: Promise<McpServers> | undefined;
  let transcripts: Promise<Transcripts> | undefined;

  async function engineFor(setup: AgentSetup): Promise<AgentEngine> {
    if (setup.engine === "claude-code") {
      const { claudeCodeEngine } = await import("./claude-code/engine.js");
      return claudeCodeEngine(setup, { choice, env, redact });
    }
    const settings = resolveEndpoint(choice, setup);
    pool ??= import("../model/endpoint-pool.js").then(
      ({ EndpointPool }) => new EndpointPool({ env, redact, needsPrice }),
    );
    const endpoints = await pool;
    return {
      model: settings.model,
      startConversation: (opening, controls) => endpoints.startConversation(settings, setup, opening, controls),
    };
  }

  async function mcpTools({ mcp = [] }: AgentSetup): Promise<Tool[]> {
    if (mcp.length === 0) return [];
    servers ??= import("./mcp/servers.js").then(({ McpServers }) => new McpServers({ top, env, redact }));
    return (await servers).tools(mcp);
  }

  async function transcriptFor(context: ConversationContext): Promise<Listener | undefined> {
    const directory = options.transcripts;
    if (!directory) return undefined;
    transcripts ??= import("./transcripts.js").then(({ Transcripts }) => new Transcripts(directory, redact));
    return (await transcripts).listener(context);
  }

  return {
    close: async () => (await servers)?.close(),
    converseFor(setup) {
      addSecrets(secrets, setup, env);
      return async (request, context) => {
        try {
          context.signal.throwIfAborted();
          await secrets.loadRules();
          const engine = await engineFor(setup);
          const transcript = await transcriptFor(context);
          const { runConversation } = await import("./run-conversation.js");
          const services = { engine, mcpTools: () => mcpTools(setup), transcript, secrets };
          return await runConversation(services, setup, request, context);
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

function addSecrets(secrets: Secrets, { apiKey, headers, engine, mcp = [] }: AgentSetup, env: NodeJS.ProcessEnv): void {
  for (const secret of [apiKey, ...secretHeaders(headers)]) secrets.add(secret);
  if (engine === "claude-code") secrets.addVariables(signInVariables(env));
  for (const server of mcp) {
    for (const [name, value] of namedValuesOf(server, env)) secrets.addNamed(name, value);
  }
}
