import { EndpointError, Stopped, UserError } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import { collapse, grouped } from "../core/text.js";
import { type EndpointSettings, endpointName } from "./providers.js";
import type { HttpResult } from "./send-request.js";
import type { ServerError } from "./server-error.js";

/** Why a request gave no reply, and so what happens next. */
export type Failure = {
  kind: FailureKind;
  message: string;
  /** The wait that the server asked for, in ms. */
  retryAfter?: number;
};

type FailureKind =
  /** Tried again, with fewer requests at once. */
  | "rateLimited"
  /** Tried again a few times. */
  | "transient"
  /** Ends the run. */
  | "fatal"
  /** Fails only this conversation. */
  | "badInput"
  /** Fails only this conversation, unless it can be made shorter. */
  | "overflow"
  /** Is not tried again, and counts against the endpoint. */
  | "badResponse";

type Server = Pick<EndpointSettings, "baseUrl" | "model" | "apiKey">;

export const TOO_LARGE_ADVICE =
  "Use a model with a larger context (for Ollama, raise OLLAMA_CONTEXT_LENGTH), or split or exclude the unit.";

const LONGEST_RETRY_AFTER = 300_000;
const LONGEST_EXCERPT = 300;

const NO_MONEY =
  /insufficient_quota|credit_balance_exhausted|(?:spend|usage)_limit_(?:exceeded|reached)|credit balance is too low/i;
const BAD_KEY = /invalid_api_key|API_KEY_INVALID|api key not valid|valid api key|incorrect api key/i;
const OVERFLOW =
  /context_length_exceeded|exceed_context_size|exceeds the (?:context window|available context size)|prompt is too long|maximum context length|input token count|request too large/i;
const FILTERED = /content_filter|content_policy|moderation|flagged/i;
const NO_MODEL =
  /model_not_found|invalid[ _]model|unknown model|not a valid model|model not exist|\bmodel\b.{0,100}(?:does not exist|not found)/i;
const NO_TOOLS =
  /does not support tools|enable-auto-tool-choice|--jinja|tools with reasoning_effort are not supported/i;

/** The error to throw for a failure that will not be tried again. */
export function errorFor({ kind, message }: Failure): Error {
  switch (kind) {
    case "fatal":
      return new Stopped(message, true);
    case "badInput":
    case "overflow":
      return new UserError(message);
    case "rateLimited":
    case "transient":
    case "badResponse":
      return new EndpointError(message);
  }
}

/** The order of the tests matters: servers use one status for several causes, and several statuses for one. */
export function classifyServerError(error: ServerError, { baseUrl, model, apiKey }: Server, redact: Redact): Failure {
  const { status, message, text, retryAfter } = error;
  const server = endpointName(baseUrl);
  const said = `It said: ${excerpt(message, redact)}`;
  const fatal = (cause: string): Failure => ({ kind: "fatal", message: cause });

  if (status === 402 || NO_MONEY.test(text)) {
    return fatal(`The quota or credit at ${server} is spent. Add to it, and run again. ${said}`);
  }
  if (status === 401 || BAD_KEY.test(text) || (status === 403 && !FILTERED.test(text))) {
    // Servers quote the key, and often only a part of it, which redaction would not recognise.
    const detail = status === 403 && !/key|token|bearer|credential/i.test(message) ? ` ${said}` : "";
    const cause = apiKey ? "refused the API key" : "refused a request that had no API key";
    const where = "AI_TASKS_API_KEY, the Action's `api-key` input, or `agent.apiKey` for a task's own endpoint";
    return fatal(`${server} ${cause} (status ${status}). Check ${where}.${detail}`);
  }
  const isTransient = status >= 500 || status === 408 || status === 409;
  const isRateLimit = status === 429 || status === 529;
  if ((isRateLimit || isTransient) && retryAfter !== undefined && retryAfter > LONGEST_RETRY_AFTER) {
    const minutes = grouped(Math.ceil(retryAfter / 60_000));
    return fatal(`${server} asks for a wait of ${minutes} minutes, so its quota is spent. Run again later. ${said}`);
  }
  // A rate limit may name the "input token count" too. Only a request larger than the whole limit can never pass.
  if (status === 413 || (isRateLimit ? /request too large/i : OVERFLOW).test(text)) {
    const cause = `The conversation is too large for ${model}. ${TOO_LARGE_ADVICE} ${said}`;
    return { kind: "overflow", message: cause };
  }
  if (isRateLimit) {
    return { kind: "rateLimited", message: `${server} keeps refusing requests as too many. ${said}`, retryAfter };
  }
  if (NO_TOOLS.test(text)) {
    return fatal(`${model} at ${server} takes no tools as it is set up. Change the model or its server. ${said}`);
  }
  if (isTransient) return { kind: "transient", message: `${server} failed. ${said}`, retryAfter };
  if (status === 404 || status === 405 || NO_MODEL.test(text)) {
    return fatal(`${server} does not know the model ${model}. Check its id, the base URL and the API. ${said}`);
  }
  if (status >= 300 && status < 400) {
    return fatal(`${server} answered with a redirect (status ${status}). Give the final address as the base URL.`);
  }
  if (FILTERED.test(text)) {
    return { kind: "badInput", message: `The content filter of ${server} refused this. ${said}` };
  }
  return { kind: "badResponse", message: `${server} answered with an error. ${said}` };
}

/** For a request that gave neither a reply nor an error of the server's. */
export function classifyMissingReply(result: HttpResult, { baseUrl }: Server, redact: Redact): Failure {
  const server = endpointName(baseUrl);
  if (result.kind === "body") {
    const sent = excerpt(typeof result.body === "string" ? result.body : JSON.stringify(result.body), redact);
    const advice = `Check the base URL and the API. It sent: ${sent || "nothing"}`;
    return { kind: "badResponse", message: `${server} did not answer as a model does. ${advice}` };
  }
  const cause = excerpt(result.message, redact);
  if (result.kind === "interrupted") {
    return { kind: "transient", message: `The reply from ${server} broke off (${cause}).` };
  }
  return {
    kind: "transient",
    message: `${server} could not be reached (${cause}). Check the base URL and the server.`,
  };
}

/** The start of a text, to quote in a message. It redacts before it cuts, so that no half of a secret is left. */
export function excerpt(text: string, redact: Redact): string {
  const plain = collapse(redact(text));
  return plain.length <= LONGEST_EXCERPT ? plain : `${plain.slice(0, LONGEST_EXCERPT).toWellFormed()}…`;
}
