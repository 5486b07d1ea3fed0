import OpenAI, { APIError, type ClientOptions } from "openai";
import { Agent, type Dispatcher, fetch, ProxyAgent } from "undici";
import { messageOf } from "../core/errors.js";
import { parseJson } from "./protocol.js";
import type { Destination } from "./providers.js";
import { type Environment, proxyFor } from "./proxy.js";

export type Request = { path: string; body: unknown; headers: Record<string, string> };

export type Answer =
  /** A status of 2xx. The body is a string where it was not JSON. */
  | { kind: "body"; body: unknown }
  | { kind: "status"; status: number; message: string; body: unknown; headers?: Headers }
  | { kind: "unreachable"; message: string };

/** Sends one request. It never throws, and an abort gives `unreachable`. */
export type Client = (request: Request, signal: AbortSignal) => Promise<Answer>;

export const LONGEST_TIMER = 2 ** 31 - 1;

export function openClient({ baseUrl, apiKey }: Destination, env: Environment): Client {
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
    // The types of undici's fetch and of Node's copy of it differ in name only.
    fetch: fetch as unknown as ClientOptions["fetch"],
    // A redirect would carry the prompt and a task's headers to a server that they were not meant for.
    fetchOptions: {
      dispatcher: dispatcherFor(proxyFor(baseUrl, env)),
      redirect: "manual",
    } as ClientOptions["fetchOptions"],
  });

  return async ({ path, body, headers }, signal) => {
    try {
      // A signal of its own, since the SDK leaves a listener on it.
      const reply = await sdk.post<unknown>(path, { body, headers, signal: AbortSignal.any([signal]) });
      return { kind: "body", body: typeof reply === "string" ? (parseJson(reply) ?? reply) : reply };
    } catch (error) {
      if (error instanceof SyntaxError) return { kind: "body", body: "broken JSON" };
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

function dispatcherFor(proxy: string | undefined): Dispatcher {
  // A model may think for longer than the default 300 s. The conversation's own time limit ends a stalled reply.
  const patient = { headersTimeout: 0, bodyTimeout: 0 };
  return proxy ? new ProxyAgent({ ...patient, uri: proxy }) : new Agent(patient);
}

function rootCause(error: unknown): string {
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
  return (inner ? rootCause(inner) : "") || messageOf(error);
}
