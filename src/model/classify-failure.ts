import { z } from "zod";
import type { Redact } from "../core/redact.js";
import { collapse, grouped } from "../core/text.js";
import { type EndpointSettings, nameOf } from "./providers.js";
import type { Answer } from "./send-request.js";

export type Failure = {
  /**
   * `busy` is waited out and `passing` is tried again. `fatal` ends the run, `unit` fails only this conversation,
   * as does `overflow` unless it can be made shorter, and `broken` counts against the endpoint.
   */
  kind: "busy" | "passing" | "fatal" | "unit" | "overflow" | "broken";
  message: string;
  /** The wait that the server asked for, in ms. */
  wait?: number;
};

/** What a server said was wrong. `text` is all of it, since servers agree on no field. */
export type Complaint = { status: number; message: string; text: string; wait?: number };

export const TOO_LARGE_ADVICE =
  "Use a model with a larger context (for Ollama, raise OLLAMA_CONTEXT_LENGTH), or split or exclude the unit.";

const LONGEST_WAIT = 300_000;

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

const QUOTING_FIELDS = new Set(["failed_generation", "flagged_input", "input"]);

const embedded = z.object({ error: z.union([z.string().min(1), z.looseObject({})]) });
const embeddedInChoice = z.object({ choices: z.array(embedded).min(1) });

/** Also finds the error that some servers put in a reply with the status 200. */
export function complaintIn(answer: Answer): Complaint | undefined {
  if (answer.kind === "unreachable" || answer.kind === "interrupted") return undefined;
  if (answer.kind === "status") {
    const { status, message, body, headers } = answer;
    return { status, message, text: `${message} ${ownWords(body)}`, wait: headers && askedWait(headers) };
  }
  const body: unknown = Array.isArray(answer.body) ? answer.body[0] : answer.body;
  const error = (embedded.safeParse(body).data ?? embeddedInChoice.safeParse(body).data?.choices[0])?.error;
  if (!error) return undefined;
  const text = ownWords(error);
  const { code, message } = typeof error === "string" ? { code: undefined, message: error } : error;
  return { status: statusMeant(code, text), message: typeof message === "string" ? message : text, text };
}

// Servers quote the prompt or the model's answer, and a page about "a valid API key" must not end the run.
function ownWords(error: unknown): string {
  return JSON.stringify(error, (key, value) => (QUOTING_FIELDS.has(key) ? undefined : value));
}

// Once a stream has begun, a server can no longer choose its status.
function statusMeant(code: unknown, text: string): number {
  if (/^(?:40[128]|429|5\d\d)$/.test(String(code))) return Number(code);
  if (/rate_limit|too_many_requests|slow_down|overloaded/i.test(text)) return 429;
  return /server_error|"api_error"/.test(text) ? 500 : 200;
}

export function classify({ status, message, text, wait }: Complaint, to: EndpointSettings, redact: Redact): Failure {
  const server = nameOf(to.baseUrl);
  const said = `It said: ${excerpt(message, redact)}`;
  const fatal = (cause: string): Failure => ({ kind: "fatal", message: cause });

  if (status === 402 || NO_MONEY.test(text)) {
    return fatal(`The quota or credit at ${server} is spent. Add to it, and run again. ${said}`);
  }
  if (status === 401 || BAD_KEY.test(text) || (status === 403 && !FILTERED.test(text))) {
    // Servers quote the key, and often only a part of it, which redaction would not recognise.
    const detail = status === 403 && !/key|token|bearer|credential/i.test(message) ? ` ${said}` : "";
    const cause = to.apiKey ? "refused the API key" : "refused a request that had no API key";
    const where = "AI_TASKS_API_KEY, the Action's `api-key` input, or `agent.apiKey` for a task's own endpoint";
    return fatal(`${server} ${cause} (status ${status}). Check ${where}.${detail}`);
  }
  const passing = status >= 500 || status === 408 || status === 409;
  const busy = status === 429 || status === 529;
  if ((busy || passing) && wait !== undefined && wait > LONGEST_WAIT) {
    const minutes = grouped(Math.ceil(wait / 60_000));
    return fatal(`${server} asks for a wait of ${minutes} minutes, so its quota is spent. Run again later. ${said}`);
  }
  // A rate limit may name the "input token count" too. Only a request larger than the whole limit can never pass.
  if (status === 413 || (busy ? /request too large/i : OVERFLOW).test(text)) {
    const cause = `The conversation is too large for ${to.model}. ${TOO_LARGE_ADVICE} ${said}`;
    return { kind: "overflow", message: cause };
  }
  if (busy) return { kind: "busy", message: `${server} keeps refusing requests as too many. ${said}`, wait };
  if (NO_TOOLS.test(text)) {
    return fatal(`${to.model} at ${server} takes no tools as it is set up. Change the model or its server. ${said}`);
  }
  if (passing) return { kind: "passing", message: `${server} failed. ${said}`, wait };
  if (status === 404 || status === 405 || NO_MODEL.test(text)) {
    return fatal(`${server} does not know the model ${to.model}. Check its id, the base URL and the API. ${said}`);
  }
  if (status >= 300 && status < 400) {
    return fatal(`${server} answered with a redirect (status ${status}). Give the final address as the base URL.`);
  }
  if (FILTERED.test(text)) return { kind: "unit", message: `The content filter of ${server} refused this. ${said}` };
  return { kind: "broken", message: `${server} answered with an error. ${said}` };
}

/** Redacts before it cuts, so that no half of a secret is left. */
export function excerpt(text: string, redact: Redact): string {
  const plain = collapse(redact(text));
  return plain.length <= 300 ? plain : `${plain.slice(0, 300).toWellFormed()}…`;
}

function askedWait(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const readings = [
    Number(headers.get("retry-after-ms") || Number.NaN),
    Number(after || Number.NaN) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = readings.find((reading) => !Number.isNaN(reading));
  return wait === undefined ? undefined : Math.max(0, wait);
}
