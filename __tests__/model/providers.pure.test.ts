import { expect, test } from "vitest";
import { Stopped } from "../../src/core/errors.js";
import { resolveEndpoint } from "../../src/model/providers.js";
import { proxyFor } from "../../src/model/proxy.js";

type Case<Expected> = [string, ...Parameters<typeof resolveEndpoint>, Expected];

const run = { model: "m", apiKey: "run-key" };
const gateway = { ...run, baseUrl: "https://gateway.example/v1" };
const on = (provider: string) => ({ model: { provider, id: "own" } });

test.each<Case<object>>([
  ["the default is OpenAI over Responses", run, {}, { baseUrl: "https://api.openai.com/v1", api: "responses" }],
  ["a base URL alone means Chat", gateway, {}, { api: "chat", apiKey: "run-key", provider: undefined }],
  ["the API can be chosen", { ...gateway, api: "responses" }, {}, { api: "responses" }],
  ["a provider's name is taken in any case", { ...run, provider: " Groq " }, {}, { provider: "groq", api: "chat" }],
  ["xAI is known", { ...run, provider: "xai" }, {}, { baseUrl: "https://api.x.ai/v1", api: "chat" }],
  ["Cerebras is known", { ...run, provider: "cerebras" }, {}, { baseUrl: "https://api.cerebras.ai/v1", api: "chat" }],
  [
    "any other provider with a URL speaks Chat, and does not get the run's key",
    run,
    { model: { provider: "acme", id: "m" }, baseUrl: "https://acme.example/v1" },
    { provider: "acme", baseUrl: "https://acme.example/v1", api: "chat", apiKey: undefined },
  ],
  [
    "a task may name the provider whose URL the run gives",
    { ...gateway, provider: "acme" },
    { model: { provider: "acme", id: "m" } },
    { baseUrl: gateway.baseUrl, apiKey: "run-key" },
  ],
  ["empty settings are unset", { ...gateway, provider: "" }, { apiKey: "", model: "" }, { ...run, api: "chat" }],
  ["a pasted key loses its line end", { ...run, apiKey: "run-key\r\n" }, {}, { apiKey: "run-key" }],
  [
    "a pasted request URL is cut to its base",
    { ...run, baseUrl: "http://h.example/v1/chat/completions/" },
    {},
    { baseUrl: "http://h.example/v1" },
  ],
  [
    "Azure's endpoint gains its path",
    { ...run, provider: "azure", baseUrl: "https://r.example/" },
    {},
    { baseUrl: "https://r.example/openai/v1" },
  ],
  ["Ollama needs no key", { model: "m", provider: "ollama" }, {}, { apiKey: undefined }],
  [
    "a task on the run's provider shares its key",
    { ...run, provider: "google" },
    on("google"),
    { model: "own", apiKey: "run-key" },
  ],
  [
    "a task on the run's URL shares its key",
    gateway,
    { baseUrl: "https://GATEWAY.example:443/v1/" },
    { apiKey: "run-key" },
  ],
  ["a task on the default provider follows the run's URL", gateway, on("openai"), { ...gateway, model: "own" }],
  [
    "a task's key for a provider goes to that provider",
    gateway,
    { ...on("openai"), apiKey: "own-key" },
    { baseUrl: "https://api.openai.com/v1", apiKey: "own-key" },
  ],
  [
    "another URL gets neither the run's key nor its API",
    { ...gateway, api: "responses" },
    { baseUrl: "https://gateway.example/other" },
    { apiKey: undefined, api: "chat" },
  ],
  ["a keyless provider does not get the run's key", run, on("ollama"), { apiKey: undefined }],
  ["a header can stand for the key", run, { ...on("mistral"), headers: { Authorization: "x" } }, { apiKey: undefined }],
])("%s", (_name, choice, task, expected) => {
  expect(resolveEndpoint(choice, task)).toMatchObject(expected);
});

test.each<Case<RegExp>>([
  ["no model", {}, {}, /--model, AI_TASKS_MODEL, the Action's/],
  ["an unknown provider", { ...run, provider: "constructor" }, {}, /unknown. Use one of openai, azure/],
  ["no key", { model: "m" }, {}, /AI_TASKS_API_KEY/],
  ["a key with a line break inside", { model: "m", apiKey: "hush\nhush" }, {}, /malformed/],
  ["a header with a line break inside", run, { headers: { "X-Key": "hush\nhush" } }, /X-Key is malformed/],
  ["a URL with a password", { ...run, baseUrl: "https://a:hush@h.example" }, {}, /user name or password/],
  ["a URL with no scheme", { ...run, baseUrl: "localhost:8000" }, {}, /whole http/],
  ["Azure with no URL", { ...run, provider: "azure" }, {}, /needs a base URL/],
  ["another provider with no key of its own", run, on("anthropic"), /its own key/],
  ["another provider's URL with no key of its own", run, { baseUrl: "https://openrouter.ai/api/v1" }, /its own key/],
])("%s stops the run and echoes no secret", (_name, choice, task, message) => {
  const resolve = () => resolveEndpoint(choice, task);

  expect(resolve).toThrow(Stopped);
  expect(resolve).toThrow(message);
  expect(resolve).not.toThrow("hush");
});

test.each([
  ["https://a.example", { HTTPS_PROXY: "p.example:1" }, "http://p.example:1"],
  ["http://a.example", { HTTPS_PROXY: "p.example:1" }, undefined],
  ["http://localhost:1", { http_proxy: "p.example:1" }, undefined],
  ["https://b.a.example", { HTTPS_PROXY: "p.example:1", NO_PROXY: "x, .A.example" }, undefined],
  ["https://a.example", { HTTPS_PROXY: "p.example:1", NO_PROXY: "a.example:443" }, undefined],
  ["https://ba.example", { HTTPS_PROXY: "p.example:1", NO_PROXY: "a.example," }, "http://p.example:1"],
])("the proxy for %s under %j is %s", (url, env, proxy) => {
  expect(proxyFor(url, env)).toBe(proxy);
});

test.each([
  ["azure", "https://acme.openai.azure.com/openai/deployments/x/chat/completions?api-version=2025-01-01-preview"],
  ["azure", "https://acme.openai.azure.com/openai/responses?api-version=2025-04-01-preview"],
  [undefined, "https://acme.openai.azure.com/openai/deployments/x/chat/completions"],
])("for the provider %s, the portal's address %s is reduced", (provider, baseUrl) => {
  const settings = resolveEndpoint({ model: "x", provider, baseUrl, apiKey: "key" }, {});

  expect(settings.baseUrl).toBe("https://acme.openai.azure.com/openai/v1");
});
