import { Agent, fetch, ProxyAgent } from "undici";
import { messageOf } from "../core/errors.js";
import { type Environment, proxyFor } from "./proxy.js";

/** A `fetch` for one server, through the proxy that the environment names. */
export function fetchFor(url: string, env: Environment): typeof globalThis.fetch {
  // A model may think for longer than the default 300 s, and we keep our own time limits.
  const patient = { headersTimeout: 0, bodyTimeout: 0 };
  const proxy = proxyFor(url, env);
  const dispatcher = proxy ? new ProxyAgent({ ...patient, uri: proxy }) : new Agent(patient);
  // A redirect would carry the prompt and a task's headers to a server that they were not meant for.
  const bound: typeof fetch = (input, init) => fetch(input, { ...init, dispatcher, redirect: "manual" });
  // The types of undici's fetch and of Node's copy of it differ in name only.
  return bound as unknown as typeof globalThis.fetch;
}

/** What lies behind "fetch failed". */
export function rootCause(error: unknown): string {
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
  return (inner ? rootCause(inner) : "") || messageOf(error);
}
