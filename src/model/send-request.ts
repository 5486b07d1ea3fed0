import OpenAI, { APIError, type ClientOptions } from "openai";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import { fetchFor, rootCause } from "./fetch.js";
import type { EndpointSettings } from "./providers.js";
import { type ReadOptions, type ReadResult, readResponse } from "./read-stream.js";

export type HttpRequest = { path: string; body: unknown; headers: Record<string, string> };

export type HttpResult =
  | ReadResult
  | { kind: "errorStatus"; status: number; message: string; body: unknown; headers?: Headers }
  | { kind: "unreachable"; message: string };

/** Sends one request, with no retry. It never throws, and an abort gives `unreachable` or `interrupted`. */
export type SendRequest = (request: HttpRequest, options: ReadOptions, signal: AbortSignal) => Promise<HttpResult>;

export function createSender({ baseUrl, apiKey }: EndpointSettings, env: NodeJS.ProcessEnv): SendRequest {
  const sdk = createSdkIgnoringCustomHeaders({
    baseURL: baseUrl,
    // The SDK insists on a key, so for a keyless server it gets a placeholder that is never sent.
    apiKey: apiKey ?? "none",
    defaultHeaders: apiKey ? {} : { Authorization: null },
    // Each of these would otherwise be read from an OPENAI_ variable, whatever the endpoint.
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    logLevel: "off",
    maxRetries: 0,
    timeout: LONGEST_TIMER,
    fetch: fetchFor(baseUrl, env),
  });

  return async ({ path, body, headers }, readOptions, signal) => {
    try {
      // A signal of its own, since the SDK leaves a listener on it.
      const response = await sdk.post(path, { body, headers, signal: AbortSignal.any([signal]) }).asResponse();
      return await readResponse(response, readOptions, signal);
    } catch (error) {
      if (!(error instanceof APIError) || !error.status) return { kind: "unreachable", message: rootCause(error) };
      return {
        kind: "errorStatus",
        status: error.status,
        message: error.message,
        body: error.error,
        headers: error.headers,
      };
    }
  };
}

// OPENAI_CUSTOM_HEADERS can replace the Authorization header, and no option switches it off. Only the constructor reads
// it.
function createSdkIgnoringCustomHeaders(options: ClientOptions): OpenAI {
  const saved = process.env.OPENAI_CUSTOM_HEADERS;
  delete process.env.OPENAI_CUSTOM_HEADERS;
  try {
    return new OpenAI(options);
  } finally {
    if (saved !== undefined) process.env.OPENAI_CUSTOM_HEADERS = saved;
  }
}
