import { BaseAnthropic, type ClientOptions } from "@anthropic-ai/sdk/client";
import { APIError } from "@anthropic-ai/sdk/core/error";
import { Stream } from "@anthropic-ai/sdk/core/streaming";
import { Messages, type RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages/messages";
import { LONGEST_TIMER } from "../../core/longest-timer.js";
import { asRecord } from "../loose-json.js";
import type { MessagesRequest } from "../protocol.js";
import type { EndpointSettings } from "../providers.js";
import type { StreamEvent } from "../read-stream.js";
import { type SdkClient, withoutVariable } from "../sdk-client.js";

export function anthropicClient(
  { baseUrl, apiKey }: EndpointSettings,
  fetch: typeof globalThis.fetch,
): SdkClient<MessagesRequest> {
  const { origin, pathname, searchParams } = new URL(baseUrl);
  const options: ClientOptions = {
    // The SDK adds /v1 itself.
    baseURL: origin + pathname.replace(/\/v1$/, ""),
    defaultQuery: Object.fromEntries(searchParams),
    // With no key the SDK would look for the user's own sign-in, so it gets a placeholder that is never sent.
    apiKey: apiKey ?? "none",
    defaultHeaders: apiKey ? {} : { Authorization: null },
    // Each of these would otherwise be read from an ANTHROPIC_ variable, whatever the endpoint.
    webhookKey: null,
    openTelemetry: false,
    logLevel: "off",
    maxRetries: 0,
    timeout: LONGEST_TIMER,
    fetch,
  };
  // The whole client would bring every other part of the API into the bundle.
  const sdk = withoutVariable("ANTHROPIC_CUSTOM_HEADERS", () => new BaseAnthropic(options));
  const messages = new Messages(sdk);

  async function* eventsOf(response: Response): AsyncGenerator<StreamEvent> {
    try {
      for await (const data of Stream.fromSSEResponse<RawMessageStreamEvent>(response, new AbortController(), sdk)) {
        yield { event: data.type, data };
      }
    } catch (error) {
      if (!(error instanceof APIError)) throw error;
      yield { event: "error", data: error.error };
    }
  }

  return {
    async call({ body, beta }, { headers, signal }) {
      const call = messages.create(body, { headers: beta ? withBeta(headers, beta) : headers, signal });
      return { response: await call.asResponse(), eventsOf };
    },

    errorStatusOf(error) {
      if (!(error instanceof APIError) || !error.status) return undefined;
      const { status, message, headers } = error;
      return { kind: "errorStatus", status, message, body: asRecord(error.error).error ?? error.error, headers };
    },
  };
}

/** A task may name betas of its own. */
function withBeta(given: Record<string, string>, beta: string): Headers {
  const headers = new Headers(given);
  headers.append("anthropic-beta", beta);
  return headers;
}
