import OpenAI, { APIError, type ClientOptions } from "openai";
import { Stream } from "openai/core/streaming";
import { LONGEST_TIMER } from "../core/longest-timer.js";
import type { ChatRequest, ResponsesRequest } from "./protocol.js";
import type { EndpointSettings } from "./providers.js";
import type { StreamEvent } from "./read-stream.js";
import { type SdkClient, withoutVariable } from "./sdk-client.js";

export function openaiClient(
  { baseUrl, apiKey }: EndpointSettings,
  fetch: typeof globalThis.fetch,
): SdkClient<ChatRequest | ResponsesRequest> {
  const options: ClientOptions = {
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
    fetch,
  };
  const sdk = withoutVariable("OPENAI_CUSTOM_HEADERS", () => new OpenAI(options));
  // In this mode an error is an event like any other, so the usage that comes with it is not lost.
  const eventsOf = (response: Response): Stream<StreamEvent> =>
    Stream.fromSSEResponse(response, new AbortController(), sdk, true, "events");

  return {
    async call({ api, body }, callOptions) {
      const call =
        api === "chat" ? sdk.chat.completions.create(body, callOptions) : sdk.responses.create(body, callOptions);
      return { response: await call.asResponse(), eventsOf };
    },

    errorStatusOf(error) {
      if (!(error instanceof APIError) || !error.status) return undefined;
      const { status, message, headers } = error;
      return { kind: "errorStatus", status, message, body: error.error, headers };
    },
  };
}
