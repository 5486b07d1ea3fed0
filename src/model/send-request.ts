import OpenAI, { APIError, type ClientOptions } from "openai";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import { fetchFor, rootCause } from "./fetch.js";
import type { EndpointSettings } from "./providers.js";
import type { Environment } from "./proxy.js";
import { type Reading, type Received, receive } from "./read-stream.js";

export type Request = { path: string; body: unknown; headers: Record<string, string> };

export type Answer =
  | Received
  | { kind: "status"; status: number; message: string; body: unknown; headers?: Headers }
  | { kind: "unreachable"; message: string };

/** Sends one request. It never throws, and an abort gives `unreachable` or `interrupted`. */
export type Client = (request: Request, reading: Reading, signal: AbortSignal) => Promise<Answer>;

export function openClient({ baseUrl, apiKey }: EndpointSettings, env: Environment): Client {
  const sdk = withoutCustomHeaders({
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

  return async ({ path, body, headers }, reading, signal) => {
    try {
      // A signal of its own, since the SDK leaves a listener on it.
      const response = await sdk.post(path, { body, headers, signal: AbortSignal.any([signal]) }).asResponse();
      return await receive(response, reading, signal);
    } catch (error) {
      if (!(error instanceof APIError) || !error.status) return { kind: "unreachable", message: rootCause(error) };
      return {
        kind: "status",
        status: error.status,
        message: error.message,
        body: error.error,
        headers: error.headers,
      };
    }
  };
}

// No option switches this variable off, and it can replace the Authorization header. Only the constructor reads it.
function withoutCustomHeaders(options: ClientOptions): OpenAI {
  const saved = process.env.OPENAI_CUSTOM_HEADERS;
  delete process.env.OPENAI_CUSTOM_HEADERS;
  try {
    return new OpenAI(options);
  } finally {
    if (saved !== undefined) process.env.OPENAI_CUSTOM_HEADERS = saved;
  }
}
