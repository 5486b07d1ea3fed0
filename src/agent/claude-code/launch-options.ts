import type { AgentSetup, ModelChoice } from "../../instance/agent-setup.js";
import type { Environment } from "../../model/proxy.js";

export type Launch = { model?: string; args: string[]; env: Environment };

/** Our tools reach the program as an MCP server of this name, over its own standard input and output. */
export const SERVER = "task";

const SYSTEM =
  /^(?:PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|(?:HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(?:FILE|DIR)|SYSTEMROOT|USERPROFILE|(?:LOCAL)?APPDATA|TEMP|TMP|CLAUDE_CONFIG_DIR|CLAUDE_CODE_MAX_(?:RETRIES|OUTPUT_TOKENS))$/i;
const SIGN_IN =
  /^(?:ANTHROPIC_\w+|CLAUDE_CODE_(?:OAUTH_TOKEN|USE_(?:BEDROCK|VERTEX|FOUNDRY)|SKIP_\w+_AUTH|CLIENT_\w+))$/;
const CLOUDS = {
  CLAUDE_CODE_USE_BEDROCK: /^AWS_/,
  CLAUDE_CODE_USE_VERTEX: /^(?:GOOGLE_|GCLOUD_|CLOUD_ML_|VERTEX_)/,
  CLAUDE_CODE_USE_FOUNDRY: /^AZURE_/,
};

const ARGS = [
  ...["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
  ...["--include-partial-messages", "--no-session-persistence", "--disable-slash-commands"],
  // None of its own tools, settings, hooks or servers: all that the model does goes through ours.
  ...["--tools", "", "--setting-sources", "", "--strict-mcp-config", "--permission-mode", "dontAsk"],
  ...["--mcp-config", JSON.stringify({ mcpServers: { [SERVER]: { type: "sdk", name: SERVER } } })],
  ...["--allowedTools", `mcp__${SERVER}`],
];

const SWITCHES = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  // An "@/path" in a unit's text would otherwise send that file of this machine to the model.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // Tools keep the names that a task's instructions use, and all are there from the first request.
  CLAUDE_AGENT_SDK_MCP_NO_PREFIX: "1",
  ENABLE_TOOL_SEARCH: "false",
};

/** How to start `claude` for a task. */
export function launchFor(setup: AgentSetup, choice: ModelChoice, ours: Environment): Launch {
  const [provider, runUrl, runKey] = [choice.provider, choice.baseUrl, choice.apiKey].map((text) => text?.trim());
  // The run's model and key are used only where they cannot have been meant for another endpoint.
  const runIsAnthropic = provider?.toLowerCase() === "anthropic" && !runUrl;
  const runModel = runIsAnthropic || !(provider || runUrl || runKey) ? choice.model?.trim() : undefined;
  const model = (typeof setup.model === "object" ? setup.model.id : setup.model) || runModel || undefined;
  const key = setup.apiKey?.trim() || (runIsAnthropic && !setup.baseUrl ? runKey : undefined);

  // The placeholder keeps the program from sending the user's own login to a task's server.
  const signIn =
    key || setup.baseUrl
      ? { ANTHROPIC_API_KEY: key || "none", ANTHROPIC_BASE_URL: setup.baseUrl?.replace(/(?:\/v1)?\/*$/, "") }
      : signInOf(ours);
  const headers = Object.entries(setup.headers ?? {}).map(([name, value]) => `${name}: ${value.trim()}`);
  const { thinkingLevel: level } = setup;
  return {
    model,
    args: [
      ...ARGS,
      ...(model ? [`--model=${model}`] : []),
      ...(level && level !== "off" ? [`--effort=${level === "minimal" ? "low" : level}`] : []),
    ],
    env: {
      ...matching(ours, [SYSTEM]),
      ...signIn,
      ...SWITCHES,
      ...(headers.length > 0 && { ANTHROPIC_CUSTOM_HEADERS: headers.join("\n") }),
      ...(level === "off" && { MAX_THINKING_TOKENS: "0" }),
    },
  };
}

/** The credentials of its own that `claude` may be handed. */
export function signInOf(ours: Environment): Environment {
  const clouds = Object.entries(CLOUDS).flatMap(([name, variables]) => (ours[name] ? variables : []));
  return matching(ours, [SIGN_IN, ...clouds]);
}

function matching(env: Environment, patterns: RegExp[]): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value && patterns.some((p) => p.test(name))));
}
