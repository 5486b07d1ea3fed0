import type { AgentSetup, ModelChoice } from "../../instance/agent-setup.js";

export type LaunchOptions = { model?: string; args: string[]; env: NodeJS.ProcessEnv };

/** Our tools reach the program as an MCP server of this name, over its own standard input and output. */
const SERVER = "task";

// `claude` gets only the variables that these patterns allow. Any other may be a secret.
const SYSTEM_VARIABLES =
  /^(?:PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|(?:HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(?:FILE|DIR)|SYSTEMROOT|USERPROFILE|(?:LOCAL)?APPDATA|TEMP|TMP|CLAUDE_CONFIG_DIR|CLAUDE_CODE_MAX_(?:RETRIES|OUTPUT_TOKENS))$/i;
const SIGN_IN_VARIABLES =
  /^(?:ANTHROPIC_\w+|CLAUDE_CODE_(?:OAUTH_TOKEN|USE_(?:BEDROCK|VERTEX|FOUNDRY)|SKIP_\w+_AUTH|CLIENT_\w+))$/;
/** Each cloud's variables pass only if its switch is set. */
const CLOUD_VARIABLES = {
  CLAUDE_CODE_USE_BEDROCK: /^AWS_/,
  CLAUDE_CODE_USE_VERTEX: /^(?:GOOGLE_|GCLOUD_|CLOUD_ML_|VERTEX_)/,
  CLAUDE_CODE_USE_FOUNDRY: /^AZURE_/,
};

const FIXED_ARGS = [
  ...["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
  ...["--include-partial-messages", "--no-session-persistence", "--disable-slash-commands"],
  // None of its own tools, settings, hooks or servers: all that the model does goes through ours.
  ...["--tools", "", "--setting-sources", "", "--strict-mcp-config", "--permission-mode", "dontAsk"],
  ...["--mcp-config", JSON.stringify({ mcpServers: { [SERVER]: { type: "sdk", name: SERVER } } })],
  ...["--allowedTools", `mcp__${SERVER}`],
];

const FIXED_VARIABLES = {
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
export function launchOptionsFor(setup: AgentSetup, choice: ModelChoice, runEnv: NodeJS.ProcessEnv): LaunchOptions {
  const { model, apiKey } = chooseModelAndKey(setup, choice);
  const { baseUrl, thinkingLevel } = setup;

  const args = [...FIXED_ARGS];
  if (model) args.push(`--model=${model}`);
  if (thinkingLevel && thinkingLevel !== "off") {
    args.push(`--effort=${thinkingLevel === "minimal" ? "low" : thinkingLevel}`);
  }

  // The placeholder key keeps `claude` from sending the user's own login to a task's server.
  const signIn =
    apiKey || baseUrl
      ? { ANTHROPIC_API_KEY: apiKey || "none", ANTHROPIC_BASE_URL: baseUrl?.replace(/(?:\/v1)?\/*$/, "") }
      : signInVariables(runEnv);
  const env: NodeJS.ProcessEnv = { ...variablesMatching(runEnv, [SYSTEM_VARIABLES]), ...signIn, ...FIXED_VARIABLES };
  const headers = Object.entries(setup.headers ?? {}).map(([name, value]) => `${name}: ${value.trim()}`);
  if (headers.length > 0) env.ANTHROPIC_CUSTOM_HEADERS = headers.join("\n");
  if (thinkingLevel === "off") env.MAX_THINKING_TOKENS = "0";
  return { model, args, env };
}

/** The variables with which `claude` signs in by itself. */
export function signInVariables(runEnv: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const patterns = [SIGN_IN_VARIABLES];
  for (const [cloudSwitch, pattern] of Object.entries(CLOUD_VARIABLES)) {
    if (runEnv[cloudSwitch]) patterns.push(pattern);
  }
  return variablesMatching(runEnv, patterns);
}

/** The task's own win. The run's are used only where they cannot have been meant for another endpoint. */
function chooseModelAndKey(setup: AgentSetup, choice: ModelChoice): { model?: string; apiKey?: string } {
  const runProvider = choice.provider?.trim();
  const runUrl = choice.baseUrl?.trim();
  const runKey = choice.apiKey?.trim();
  const runIsAnthropic = runProvider?.toLowerCase() === "anthropic" && !runUrl;
  const runNamesNoEndpoint = !runProvider && !runUrl && !runKey;
  const runModel = runIsAnthropic || runNamesNoEndpoint ? choice.model?.trim() : undefined;
  const taskModel = typeof setup.model === "object" ? setup.model.id : setup.model;
  return {
    model: taskModel || runModel || undefined,
    apiKey: setup.apiKey?.trim() || (runIsAnthropic && !setup.baseUrl ? runKey : undefined),
  };
}

function variablesMatching(env: NodeJS.ProcessEnv, patterns: RegExp[]): NodeJS.ProcessEnv {
  const matches = (name: string): boolean => patterns.some((pattern) => pattern.test(name));
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value && matches(name)));
}
