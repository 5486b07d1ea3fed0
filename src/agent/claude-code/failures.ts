import { EndpointError, Stopped } from "../../core/errors.js";
import type { Redact } from "../../core/redact.js";
import { classifyServerError, errorFor, excerpt } from "../../model/classify-failure.js";
import { asString, type JsonObject } from "../../model/loose-json.js";

const SIGN_IN =
  "Claude Code is not signed in, or its key was refused. Run `claude` once to sign in, or set " +
  "CLAUDE_CODE_OAUTH_TOKEN, ANTHROPIC_API_KEY or `agent.apiKey`.";

/** For a `result` message that reports a failure, after `claude`'s own retries. `code` is its last error's, or "". */
export function errorForFailedResult(result: JsonObject, code: string, model: string, redact: Redact): Error {
  const errors = Array.isArray(result.errors) ? result.errors.join(" ") : "";
  const message = asString(result.result) || errors || asString(result.subtype);
  const status = Number(result.api_error_status) || 200;
  const said = `It said: ${excerpt(message, redact)}`;
  // What it said is left out, since servers quote a part of the key, which redaction would not recognise.
  if (code === "authentication_failed" || status === 401) return new Stopped(SIGN_IN, true);
  if (code === "billing_error" || code === "rate_limit" || status === 429) {
    return new Stopped(`Claude Code has reached a limit of its plan or key. Run again later. ${said}`, true);
  }
  const error = { status, message, text: `${code} ${message}` };
  return errorFor(classifyServerError(error, { baseUrl: "Claude Code", model }, redact));
}

/** For a `claude` that ended in the middle of a conversation. */
export function errorForEarlyExit(output: string, redact: Redact): Error {
  const said = excerpt(output, redact);
  return /unknown option|invalid.*argument|argument.*invalid/i.test(said)
    ? new Stopped(`This version of Claude Code is too old. Update it. It said: ${said}`, true)
    : new EndpointError(`Claude Code ended without an answer.${said && ` It said: ${said}`}`);
}
