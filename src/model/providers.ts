import { Stopped } from "../core/errors.js";
import type { AgentSetup, ModelChoice } from "../instance/agent-setup.js";
export type Api = "chat" | "responses";

/** Where a task's requests go, and with which credentials. */
export type EndpointSettings = {
  model: string;
  /** Missing for a server that is known only by its URL. */
  provider?: string;
  baseUrl: string;
  api: Api;
  apiKey?: string;
  headers: Record<string, string>;
};

type Place = Pick<EndpointSettings, "provider" | "baseUrl" | "api">;
type TaskChoice = Pick<AgentSetup, "model" | "baseUrl" | "api" | "apiKey" | "headers">;

const PROVIDERS: ReadonlyMap<string, { baseUrl?: string; api: Api }> = new Map([
  ["openai", { baseUrl: "https://api.openai.com/v1", api: "responses" }],
  ["azure", { api: "responses" }],
  ["anthropic", { baseUrl: "https://api.anthropic.com/v1", api: "chat" }],
  ["google", { baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai", api: "chat" }],
  ["openrouter", { baseUrl: "https://openrouter.ai/api/v1", api: "chat" }],
  ["deepseek", { baseUrl: "https://api.deepseek.com/v1", api: "chat" }],
  ["mistral", { baseUrl: "https://api.mistral.ai/v1", api: "chat" }],
  ["groq", { baseUrl: "https://api.groq.com/openai/v1", api: "chat" }],
  ["ollama", { baseUrl: "http://localhost:11434/v1", api: "chat" }],
]);

/** Combines the run's choice with a task's settings. The run's key is kept only for the run's own endpoint. */
export function resolveEndpoint(choice: ModelChoice, task: TaskChoice): EndpointSettings {
  const named = typeof task.model === "object" ? task.model : { provider: undefined, id: task.model };
  const model = given(named.id) ?? given(choice.model);
  if (!model) {
    throw fault("No model is set. Give one with --model, AI_TASKS_MODEL, the Action's `model` input or `agent.model`.");
  }

  const run = locate(given(choice.provider)?.toLowerCase(), given(choice.baseUrl));
  const provider = given(named.provider)?.toLowerCase();
  const baseUrl = given(task.baseUrl);
  const ownKey = given(task.apiKey);
  // A bare URL stands in for the default provider, but must not receive a key that a task holds for the real one.
  const runProvider = run.provider ?? (ownKey ? undefined : "openai");
  const place = !baseUrl && (!provider || provider === runProvider) ? run : locate(provider, baseUrl);
  const isRuns = place.baseUrl === run.baseUrl;

  const destination: EndpointSettings = {
    model,
    provider: place.provider ?? (isRuns ? run.provider : undefined),
    baseUrl: place.baseUrl,
    api: task.api ?? (isRuns ? (choice.api ?? run.api) : place.api),
    apiKey: ownKey ?? (isRuns ? given(choice.apiKey) : undefined),
    headers: Object.fromEntries(Object.entries(task.headers ?? {}).map(([name, value]) => [name, value.trim()])),
  };
  checkCredentials(destination, isRuns);
  return destination;
}

/** The values of the headers whose names suggest a credential. */
export function secretHeaders(headers: Record<string, string> = {}): string[] {
  return Object.entries(headers)
    .filter(([name]) => /auth|key|token|secret|passw|cookie|credential|signature/i.test(name))
    .map(([, value]) => value);
}

/** An endpoint's name in messages. The query is left out, since it can hold a key. */
export function nameOf(baseUrl: string): string {
  return baseUrl.replace(/\?.*/, "");
}

function locate(provider: string | undefined, baseUrl: string | undefined): Place {
  if (baseUrl && !provider) {
    const url = parseUrl(baseUrl);
    const owner = [...PROVIDERS].find(([, known]) => known.baseUrl === url);
    return { provider: owner?.[0], baseUrl: url, api: "chat" };
  }
  const name = provider ?? "openai";
  const known = PROVIDERS.get(name);
  if (!known) {
    const names = [...PROVIDERS.keys()].join(", ");
    throw fault(`The provider "${name}" is unknown. Use one of ${names}, or give a base URL and no provider.`);
  }
  const url = baseUrl ?? known.baseUrl;
  if (!url) throw fault(`The provider ${name} needs a base URL: your resource's endpoint.`);
  // Azure's portal and Ollama's own settings both show the address without the API's path.
  const path = name === "azure" ? "/openai/v1" : name === "ollama" ? "/v1" : "";
  return { provider: name, baseUrl: parseUrl(url, path), api: known.api };
}

function parseUrl(text: string, defaultPath = ""): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw fault("The model's base URL must be a whole http:// or https:// address, such as http://localhost:8000/v1.");
  }
  if (url.username || url.password) {
    throw fault("The model's base URL holds a user name or password. Give it as the key, or in `agent.headers`.");
  }
  const path = url.pathname.replace(/\/+$/, "").replace(/\/(?:chat\/completions|responses)$/, "");
  return `${url.origin}${path || defaultPath}${url.search}`;
}

function checkCredentials({ provider, baseUrl, apiKey, headers }: EndpointSettings, isRuns: boolean): void {
  if (apiKey && /[^\x21-\x7e]/.test(apiKey)) {
    throw fault("The API key is malformed: it holds a line break, a space or a character outside ASCII. Set it again.");
  }
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw fault("A name in `agent.headers` is not a valid header name.");
    if (/[^\t\x20-\x7e]/.test(value)) {
      throw fault(`The header ${name} is malformed: it holds a line break or a character outside ASCII.`);
    }
  }
  const hosted = provider === "azure" || (provider !== "ollama" && PROVIDERS.get(provider ?? "")?.baseUrl === baseUrl);
  if (!hosted || apiKey || secretHeaders(headers).length > 0) return;
  throw fault(
    isRuns
      ? `No API key is set for ${provider}. Give one with AI_TASKS_API_KEY or the Action's \`api-key\` input.`
      : `The task names ${provider}, which is not the run's endpoint, so it needs its own key in \`agent.apiKey\`.`,
  );
}

// An unset secret or input reaches us as "", and a pasted one often ends in a line break.
function given(value: string | undefined): string | undefined {
  return value?.trim() || undefined;
}

function fault(message: string): Stopped {
  return new Stopped(message, true);
}
