import { z } from "zod";
import { asRecord, asRecords, asString } from "./loose-json.js";
import type { HttpResult } from "./send-request.js";

/** What a server said was wrong. */
export type ServerError = {
  status: number;
  /** For people to read. */
  message: string;
  /** The whole error, to search for known phrases, since servers agree on no field. */
  text: string;
  /** The wait that the server asked for, in ms. */
  retryAfter?: number;
};

// Servers quote the prompt or the model's reply in these, and a page about "a valid API key" must not end the run.
const QUOTING_FIELDS = new Set(["failed_generation", "flagged_input", "input"]);

const errorBody = z.object({ error: z.union([z.string().min(1), z.looseObject({})]) });
const errorInChoices = z.object({ choices: z.array(errorBody).min(1) });

/** Undefined if the server reported no error. */
export function serverErrorIn(result: HttpResult): ServerError | undefined {
  if (result.kind === "body") return errorInSuccessfulBody(result.body);
  if (result.kind !== "errorStatus") return undefined;
  const { status, message, body, headers } = result;
  return {
    status,
    message,
    text: `${message} ${withoutQuotedInput(body)}`,
    retryAfter: headers && retryAfterIn(headers),
  };
}

/** Some servers report an error with the status 200. Once a stream has begun, none can do otherwise. */
function errorInSuccessfulBody(sent: unknown): ServerError | undefined {
  const body: unknown = Array.isArray(sent) ? sent[0] : sent;
  const error =
    errorBody.safeParse(body).data?.error ??
    errorInChoices.safeParse(body).data?.choices[0]?.error ??
    malformedCallIn(body);
  if (!error) return undefined;
  const text = withoutQuotedInput(error);
  const { code, message } = typeof error === "string" ? { code: undefined, message: error } : error;
  return { status: impliedStatus(code, text), message: typeof message === "string" ? message : text, text };
}

/** Gemini reports a call that it could not read as the reason why an empty reply ended. */
function malformedCallIn(body: unknown): string | undefined {
  const [choice] = asRecords(asRecord(body).choices);
  const reason = asString(choice?.finish_reason);
  return /malformed_function_call/i.test(reason) ? reason : undefined;
}

function withoutQuotedInput(error: unknown): string {
  return JSON.stringify(error, (key, value) => (QUOTING_FIELDS.has(key) ? undefined : value));
}

function impliedStatus(code: unknown, text: string): number {
  if (/^(?:40[128]|429|498|5\d\d)$/.test(String(code))) return Number(code);
  if (/rate_limit|too_many_requests|slow_down/i.test(text)) return 429;
  return /server_error|"api_error"/.test(text) ? 500 : 200;
}

function retryAfterIn(headers: Headers): number | undefined {
  const secondsOrDate = headers.get("retry-after") ?? "";
  const fromMilliseconds = Number(headers.get("retry-after-ms") || Number.NaN);
  const fromSeconds = Number(secondsOrDate || Number.NaN) * 1000;
  const fromDate = Date.parse(secondsOrDate) - Date.now();
  const wait = [fromMilliseconds, fromSeconds, fromDate].find((value) => !Number.isNaN(value));
  return wait === undefined ? undefined : Math.max(0, wait);
}
