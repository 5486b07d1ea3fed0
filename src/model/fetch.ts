import { Agent, fetch, ProxyAgent } from "undici";
import { messageOf } from "../core/errors.js";
import { proxyFor } from "./proxy.js";

// A model may think for longer than undici's default of 300 s, and we keep our own time limits.
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

/** A `fetch` for one server, through the proxy that the environment names. */
export function fetchFor(url: string, env: NodeJS.ProcessEnv): typeof globalThis.fetch {
  const proxy = proxyFor(url, env);
  const dispatcher = proxy ? new ProxyAgent({ ...NO_TIMEOUTS, uri: proxy }) : new Agent(NO_TIMEOUTS);
  // A redirect would carry the prompt and a task's headers to a server that they were not meant for.
  const bound: typeof fetch = (input, init) => fetch(input, { ...init, dispatcher, redirect: "manual" });
  // The types of undici's fetch and of Node's copy of it differ in name only.
  return bound as unknown as typeof globalThis.fetch;
}

/** The message of the innermost cause, since the outer error says only "fetch failed". */
export function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  const innerMessage = cause ? rootCause(cause) : "";
  return innerMessage || error.message;
}
