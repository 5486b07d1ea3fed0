import { EndpointError, Stopped, UserError } from "../../core/errors.js";
import type { Redact } from "../../core/redact.js";
import { classify, excerpt } from "../../model/classify-failure.js";
import { stringIn } from "../../model/protocol.js";
import type { Message } from "./process.js";

const SIGN_IN =
  "Claude Code is not signed in, or its key was refused. Run `claude` once to sign in, or set " +
  "CLAUDE_CODE_OAUTH_TOKEN, ANTHROPIC_API_KEY or `agent.apiKey`.";

/** Why a turn of `claude` failed, after its own retries. `label` is its word for the last error, if it gave one. */
export function failureIn(result: Message, label: string, model: string, redact: Redact): Error {
  const errors = Array.isArray(result.errors) ? result.errors.join(" ") : "";
  const message = stringIn(result.result) || errors || stringIn(result.subtype);
  const status = Number(result.api_error_status) || 200;
  const said = `It said: ${excerpt(message, redact)}`;
  // What it said is left out, since servers quote a part of the key, which redaction would not recognise.
  if (label === "authentication_failed" || status === 401) return new Stopped(SIGN_IN, true);
  if (label === "billing_error" || label === "rate_limit" || status === 429) {
    return new Stopped(`Claude Code has reached a limit of its plan or key. Run again later. ${said}`, true);
  }
  const from = { baseUrl: "Claude Code", model, api: "chat", headers: {} } as const;
  const failure = classify({ status, message, text: `${label} ${message}` }, from, redact);
  if (failure.kind === "fatal") return new Stopped(failure.message, true);
  const ofUnit = failure.kind === "unit" || failure.kind === "overflow";
  return ofUnit ? new UserError(failure.message) : new EndpointError(failure.message);
}

/** For a program that ended in the middle of a conversation. */
export function earlyEnd(noise: string, redact: Redact): Error {
  const said = excerpt(noise, redact);
  return /unknown option|invalid.*argument|argument.*invalid/i.test(said)
    ? new Stopped(`This version of Claude Code is too old. Update it. It said: ${said}`, true)
    : new EndpointError(`Claude Code ended without an answer.${said && ` It said: ${said}`}`);
}
