import { fetchFor, rootCause } from "./fetch.js";
import type { ApiRequest, ChatRequest, MessagesRequest, ResponsesRequest } from "./protocol.js";
import type { EndpointSettings } from "./providers.js";
import { type ReadOptions, type ReadResult, readResponse } from "./read-stream.js";
import type { ErrorStatus, SdkClient } from "./sdk-client.js";

export type HttpRequest = ApiRequest & { headers: Record<string, string> };

export type HttpResult = ReadResult | ErrorStatus | { kind: "unreachable"; message: string };

/** Sends one request, with no retry. It never throws, and an abort gives `unreachable` or `interrupted`. */
export type SendRequest = (request: HttpRequest, options: ReadOptions, signal: AbortSignal) => Promise<HttpResult>;

export function createSender(settings: EndpointSettings, env: NodeJS.ProcessEnv): SendRequest {
  const fetch = fetchFor(settings.baseUrl, env);
  let openai: Promise<SdkClient<ChatRequest | ResponsesRequest>> | undefined;
  let anthropic: Promise<SdkClient<MessagesRequest>> | undefined;

  // Each SDK is loaded only if its protocol is used.
  return async (request, readOptions, signal) => {
    if (request.api === "messages") {
      anthropic ??= import("./messages/anthropic-client.js").then((sdk) => sdk.anthropicClient(settings, fetch));
      return sendWith(await anthropic, request, readOptions, signal);
    }
    openai ??= import("./openai-client.js").then((sdk) => sdk.openaiClient(settings, fetch));
    return sendWith(await openai, request, readOptions, signal);
  };
}

async function sendWith<Request extends HttpRequest>(
  client: SdkClient<NoInfer<Request>>,
  request: Request,
  readOptions: ReadOptions,
  signal: AbortSignal,
): Promise<HttpResult> {
  try {
    // A signal of its own, since the SDK leaves a listener on it.
    const response = await client.call(request, { headers: request.headers, signal: AbortSignal.any([signal]) });
    return await readResponse(response, readOptions, signal);
  } catch (error) {
    return client.errorStatusOf(error) ?? { kind: "unreachable", message: rootCause(error) };
  }
}
