import type { ApiRequest } from "./protocol.js";
import type { SdkResponse } from "./read-stream.js";

/** One provider's SDK, set up for one server. */
export type SdkClient<Request extends ApiRequest> = {
  /** Throws if the server cannot be reached, or answers with an error status. */
  call(request: Request, options: { headers: Record<string, string>; signal: AbortSignal }): Promise<SdkResponse>;
  /** Undefined for an error that is not a server's answer. */
  errorStatusOf(error: unknown): ErrorStatus | undefined;
};

export type ErrorStatus = { kind: "errorStatus"; status: number; message: string; body: unknown; headers?: Headers };

/** Each SDK's constructor reads a variable that can replace the Authorization header, and no option switches that off. */
export function withoutVariable<T>(name: string, construct: () => T): T {
  const saved = process.env[name];
  delete process.env[name];
  try {
    return construct();
  } finally {
    if (saved !== undefined) process.env[name] = saved;
  }
}
