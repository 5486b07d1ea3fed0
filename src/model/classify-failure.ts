import { EndpointError, Stopped, UserError } from "../core/errors.js";
import type { Redact } from "../core/redact.js";
import { collapse, grouped } from "../core/text.js";
import type { Opening } from "./conversation.js";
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
  /** Tried again for about a minute. */
  | "serverFault"
  /** Tried again a few times. */
  | "transient"
  /** The server could not make sense of what the model wrote. Another sample is drawn, a few times. */
  | "malformed"
  /** Ends the run. */
  | "fatal"
  /** Fails only this conversation. */
  | "badInput"
  /** Fails only this conversation, unless it can be made shorter. */
  | "overflow"
  /** Is not tried again, and counts against the endpoint. */
  | "badResponse";

type Server = Pick<EndpointSettings, "baseUrl" | "model" | "apiKey"> & Pick<Opening, "thinkingLevel">;

export const TOO_LARGE_ADVICE =
  "Use a model with a larger context (for Ollama, raise OLLAMA_CONTEXT_LENGTH), or split or exclude the unit.";

const LONGEST_RETRY_AFTER = 300_000;
const LONGEST_EXCERPT = 300;

const NO_MONEY =
  /insufficient_quota|credit_balance_exhausted|(?:spend|usage)_limit_(?:exceeded|reached)|credit balance is too low|reached your specified .{0,20}usage limit|billing_(?:hard_limit_reached|not_active)/i;
/** OpenRouter's 402 for credit that requests in flight hold, and will give back. */
const CREDIT_ON_HOLD = /in_flight_budget/i;
const OVERLOADED = /overloaded|(?:over|at) capacity|capacity[_ ]exceeded|high demand|server (?:is )?(?:too )?busy/i;
const MALFORMED =
  /tool_use_failed|output_parse_failed|malformed_function_call|(?:error parsing|failed to parse) (?:tool call|input at pos)/i;
const THINKING = "(?:thinking|reasoning|effort)";
const REFUSAL =
  "(?:not (?:support|permitted|enabled|allowed|valid)|unsupported|unrecognized|unknown|invalid value|must be one of|should be)";
const NO_THINKING_LEVEL = new RegExp(
  `reasoning[_.]effort|output_config|${THINKING}.{0,60}${REFUSAL}|${REFUSAL}.{0,60}${THINKING}`,
  "i",
);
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
    case "serverFault":
    case "transient":
    case "malformed":
    case "badResponse":
      return new EndpointError(message);
  }
}

/** The order of the tests matters: servers use one status for several causes, and several statuses for one. */
export function classifyServerError(error: ServerError, asked: Server, redact: Redact): Failure {
  const { baseUrl, model, apiKey, thinkingLevel } = asked;
  const { status, message, text, retryAfter } = error;
  const server = endpointName(baseUrl);
  const said = `It said: ${excerpt(message, redact)}`;
  const fatal = (cause: string): Failure => ({ kind: "fatal", message: cause, retryAfter });

  const isOnHold = CREDIT_ON_HOLD.test(text);
  if (!isOnHold && (status === 402 || NO_MONEY.test(text))) {
    return fatal(`The quota or credit at ${server} is spent. Add to it, and run again. ${said}`);
  }
  if (status === 401 || BAD_KEY.test(text) || (status === 403 && !FILTERED.test(text) && !OVERLOADED.test(text))) {
    // Servers quote the key, and often only a part of it, which redaction would not recognise.
    const detail = status === 403 && !/key|token|bearer|credential/i.test(message) ? ` ${said}` : "";
    const cause = apiKey ? "refused the API key" : "refused a request that had no API key";
    const where = "AI_TASKS_API_KEY, the Action's `api-key` input, or `agent.apiKey` for a task's own endpoint";
    return fatal(`${server} ${cause} (status ${status}). Check ${where}.${detail}`);
  }
  if (MALFORMED.test(text)) {
    return { kind: "malformed", message: `${model} wrote a tool call that ${server} could not read. ${said}` };
  }
  const isOverload = [498, 503, 529].includes(status) || OVERLOADED.test(text);
  const isTransient = status >= 500 || status === 408 || status === 409;
  const isRateLimit = status === 429 || isOnHold;
  if ((isRateLimit || isOverload || isTransient) && retryAfter !== undefined && retryAfter > LONGEST_RETRY_AFTER) {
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
  if (isOverload) return { kind: "rateLimited", message: `${server} stays overloaded. ${said}`, retryAfter };
  if (isTransient) return { kind: "serverFault", message: `${server} failed. ${said}`, retryAfter };
  if (thinkingLevel && NO_THINKING_LEVEL.test(text)) {
    return fatal(
      `${model} at ${server} refuses \`agent.thinkingLevel: ${thinkingLevel}\`. Change or remove it. ${said}`,
    );
  }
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
export function classifyMissingReply(
  result: HttpResult,
  { baseUrl, isKnownToWork }: Server & { isKnownToWork: boolean },
  redact: Redact,
): Failure {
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
    // A server that has answered before is down for a while. Any other more likely has a wrong address.
    kind: isKnownToWork ? "serverFault" : "transient",
    message: `${server} could not be reached (${cause}). Check the base URL and the server.`,
  };
}

/** The start of a text, to quote in a message. It redacts before it cuts, so that no half of a secret is left. */
export function excerpt(text: string, redact: Redact): string {
  const plain = collapse(redact(text));
  return plain.length <= LONGEST_EXCERPT ? plain : `${plain.slice(0, LONGEST_EXCERPT).toWellFormed()}…`;
}
