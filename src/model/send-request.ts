import { fetchFor, rootCause } from "./fetch.js";
import { openaiClient } from "./openai-client.js";
import type { ApiRequest } from "./protocol.js";
import type { EndpointSettings } from "./providers.js";
import { type ReadOptions, type ReadResult, readResponse } from "./read-stream.js";
import type { ErrorStatus } from "./sdk-client.js";

export type HttpRequest = ApiRequest & { headers: Record<string, string> };

export type HttpResult = ReadResult | ErrorStatus | { kind: "unreachable"; message: string };

/** Sends one request, with no retry. It never throws, and an abort gives `unreachable` or `interrupted`. */
export type SendRequest = (request: HttpRequest, options: ReadOptions, signal: AbortSignal) => Promise<HttpResult>;

export function createSender(settings: EndpointSettings, env: NodeJS.ProcessEnv): SendRequest {
  const client = openaiClient(settings, fetchFor(settings.baseUrl, env));

  return async (request, readOptions, signal) => {
    try {
      // A signal of its own, since the SDK leaves a listener on it.
      const response = await client.call(request, { headers: request.headers, signal: AbortSignal.any([signal]) });
      return await readResponse(response, readOptions, signal);
    } catch (error) {
      return client.errorStatusOf(error) ?? { kind: "unreachable", message: rootCause(error) };
    }
  };
}
