import { Stopped } from "../core/errors.js";
import type { Protocol } from "../core/protocols.js";
import type { Tier } from "../core/tiers.js";
import type { AgentSetup, ModelChoice } from "../instance/agent-setup.js";

/** Where a task's requests go, and with which credentials. */
export type EndpointSettings = {
  model: string;
  /** Missing for a server that is known only by its URL. */
  provider?: string;
  baseUrl: string;
  api: Protocol;
  tier?: Tier;
  apiKey?: string;
  headers: Record<string, string>;
};

type Server = Pick<EndpointSettings, "provider" | "baseUrl" | "api">;
type TaskChoice = Pick<AgentSetup, "model" | "baseUrl" | "api" | "tier" | "apiKey" | "headers">;

type Provider = {
  baseUrl?: string;
  /** Added to a base URL that has no path. Azure's portal and Ollama's settings both show the address without one. */
  defaultPath?: string;
  api: Protocol;
};

const AZURE_PATH = "/openai/v1";

const PROVIDERS: ReadonlyMap<string, Provider> = new Map([
  ["openai", { baseUrl: "https://api.openai.com/v1", api: "responses" }],
  ["azure", { defaultPath: AZURE_PATH, api: "responses" }],
  ["anthropic", { baseUrl: "https://api.anthropic.com/v1", api: "messages" }],
  ["google", { baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai", api: "chat" }],
  ["openrouter", { baseUrl: "https://openrouter.ai/api/v1", api: "chat" }],
  ["deepseek", { baseUrl: "https://api.deepseek.com/v1", api: "chat" }],
  ["mistral", { baseUrl: "https://api.mistral.ai/v1", api: "chat" }],
  ["groq", { baseUrl: "https://api.groq.com/openai/v1", api: "chat" }],
  ["xai", { baseUrl: "https://api.x.ai/v1", api: "chat" }],
  ["cerebras", { baseUrl: "https://api.cerebras.ai/v1", api: "chat" }],
  ["ollama", { baseUrl: "http://localhost:11434/v1", defaultPath: "/v1", api: "chat" }],
]);

/** Combines the run's choice with a task's settings. The run's key is kept only for the run's own endpoint. */
export function resolveEndpoint(choice: ModelChoice, task: TaskChoice): EndpointSettings {
  const { settings, isRunEndpoint } = chooseEndpoint(choice, task);
  checkCredentials(settings, isRunEndpoint);
  return settings;
}

/** The same for one who sends no request, and so needs no key. */
export function chooseEndpoint(
  choice: ModelChoice,
  task: TaskChoice,
): { settings: EndpointSettings; isRunEndpoint: boolean } {
  const taskModel = typeof task.model === "object" ? task.model : { provider: undefined, id: task.model };
  const model = nonBlank(taskModel.id) ?? nonBlank(choice.model);
  if (!model) {
    throw settingsError(
      "No model is set. Give one with --model, AI_TASKS_MODEL, the Action's `model` input or `agent.model`.",
    );
  }

  const runServer = resolveServer(nonBlank(choice.provider)?.toLowerCase(), nonBlank(choice.baseUrl));
  const taskProvider = nonBlank(taskModel.provider)?.toLowerCase();
  const taskUrl = nonBlank(task.baseUrl);
  const taskKey = nonBlank(task.apiKey);
  // A run that gives only a URL stands in for OpenAI, but must not receive a key that a task holds for the real one.
  const runProvider = runServer.provider ?? (taskKey ? undefined : "openai");
  const taskNamesOwnServer = taskUrl || (taskProvider && taskProvider !== runProvider);
  const server = taskNamesOwnServer ? resolveServer(taskProvider, taskUrl) : runServer;
  const isRunEndpoint = server.baseUrl === runServer.baseUrl;

  const settings: EndpointSettings = {
    model,
    provider: server.provider ?? (isRunEndpoint ? runServer.provider : undefined),
    baseUrl: server.baseUrl,
    api: task.api ?? (isRunEndpoint ? (choice.api ?? runServer.api) : server.api),
    tier: task.tier ?? choice.tier,
    apiKey: taskKey ?? (isRunEndpoint ? nonBlank(choice.apiKey) : undefined),
    headers: Object.fromEntries(Object.entries(task.headers ?? {}).map(([name, value]) => [name, value.trim()])),
  };
  return { settings, isRunEndpoint };
}

/** The values of the headers whose names suggest a credential. */
export function secretHeaders(headers: Record<string, string> = {}): string[] {
  return Object.entries(headers)
    .filter(([name]) => /auth|key|token|secret|passw|cookie|credential|signature/i.test(name))
    .map(([, value]) => value);
}

/** An endpoint's name in messages. The query is left out, since it can hold a key. */
export function endpointName(baseUrl: string): string {
  return baseUrl.replace(/\?.*/, "");
}

function resolveServer(provider: string | undefined, baseUrl: string | undefined): Server {
  if (baseUrl && !provider) {
    const url = normaliseBaseUrl(baseUrl);
    const providerAtUrl = [...PROVIDERS.keys()].find((name) => PROVIDERS.get(name)?.baseUrl === url);
    return { provider: providerAtUrl, baseUrl: url, api: "chat" };
  }
  const name = provider ?? "openai";
  const known = PROVIDERS.get(name);
  // Any other name is only a label for its server, which is taken to speak the most common protocol.
  if (!known && baseUrl) return { provider: name, baseUrl: normaliseBaseUrl(baseUrl), api: "chat" };
  if (!known) {
    const names = [...PROVIDERS.keys()].join(", ");
    throw settingsError(`The provider "${name}" is unknown. Use one of ${names}, or give its base URL too.`);
  }
  const url = baseUrl ?? known.baseUrl;
  if (!url) throw settingsError(`The provider ${name} needs a base URL: your resource's endpoint.`);
  return { provider: name, baseUrl: normaliseBaseUrl(url, known.defaultPath), api: known.api };
}

function normaliseBaseUrl(text: string, defaultPath = ""): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw settingsError(
      "The model's base URL must be a whole http:// or https:// address, such as http://localhost:8000/v1.",
    );
  }
  if (url.username || url.password) {
    throw settingsError(
      "The model's base URL holds a user name or password. Give it as the key, or in `agent.headers`.",
    );
  }
  // Azure's portal shows a deployment's address in its older API, which is dated and has no Responses.
  const isAzure = defaultPath === AZURE_PATH || url.hostname.endsWith(".azure.com");
  const olderApi = /\/openai(?:\/deployments\/.*|\/responses\/?|\/?)$/;
  if (isAzure && olderApi.test(url.pathname)) {
    url.pathname = url.pathname.replace(olderApi, AZURE_PATH);
    url.searchParams.delete("api-version");
  }
  const path = url.pathname.replace(/\/+$/, "").replace(/\/(?:chat\/completions|responses|messages)$/, "");
  return `${url.origin}${path || defaultPath}${url.search}`;
}

function checkCredentials({ provider, baseUrl, apiKey, headers }: EndpointSettings, isRunEndpoint: boolean): void {
  if (apiKey && /[^\x21-\x7e]/.test(apiKey)) {
    throw settingsError(
      "The API key is malformed: it holds a line break, a space or a character outside ASCII. Set it again.",
    );
  }
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name))
      throw settingsError("A name in `agent.headers` is not a valid header name.");
    if (/[^\t\x20-\x7e]/.test(value)) {
      throw settingsError(`The header ${name} is malformed: it holds a line break or a character outside ASCII.`);
    }
  }
  const needsKey =
    provider === "azure" || (provider !== "ollama" && PROVIDERS.get(provider ?? "")?.baseUrl === baseUrl);
  if (!needsKey || apiKey || secretHeaders(headers).length > 0) return;
  throw settingsError(
    isRunEndpoint
      ? `No API key is set for ${provider}. Give one with AI_TASKS_API_KEY or the Action's \`api-key\` input.`
      : `The task names ${provider}, which is not the run's endpoint, so it needs its own key in \`agent.apiKey\`.`,
  );
}

// An unset secret or input reaches us as "", and a pasted one often ends in a line break.
function nonBlank(value: string | undefined): string | undefined {
  return value?.trim() || undefined;
}

function settingsError(message: string): Stopped {
  return new Stopped(message, true);
}
