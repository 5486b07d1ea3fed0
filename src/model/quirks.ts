import type { Protocol } from "../core/protocols.js";
import type { CacheMarks } from "./cache/cache-rules.js";
import type { FlexTier } from "./flex-tier.js";
import type { ServingFields } from "./protocol.js";
import type { ServerError } from "./server-error.js";

/** What the run has learnt of one model at one server, so that no second conversation has to find it out. */
export type ModelQuirks = {
  flex?: FlexTier;
  responsesOnly?: true;
  refusesStream?: true;
  refusesStreamOptions?: true;
  refusesCacheMarks?: true;
  /** The size in tokens of the smallest request that was refused as too large. */
  contextWindow?: number;
};

/** The parts of a request that it can do without. */
export type OptionalParts = ServingFields & { marks: CacheMarks };

const NO_CACHE_MARKS = /cache_control|prompt_cache_(?:breakpoint|options)/;
const NO_STREAM_OPTIONS = /stream_options|include_usage/;
const NO_STREAM =
  /"param":"stream"|\bstream(?:ing)?\b.{0,60}(?:not |un)(?:supported|allowed|available)|(?:not support|unsupported|cannot use|verified to).{0,40}\bstream/i;

export function streamingFields(quirks: ModelQuirks, api: Protocol): ServingFields {
  if (quirks.refusesStream) return {};
  if (api !== "chat" || quirks.refusesStreamOptions) return { stream: true };
  // A Chat stream reports no usage unless it is asked to.
  return { stream: true, stream_options: { include_usage: true } };
}

/** Undefined unless the error is about one of the parts that were sent. */
export function quirkShownBy({ status, text }: ServerError, sent: OptionalParts): ModelQuirks | undefined {
  if (status === 429) return undefined;
  if (sent.marks !== "none" && NO_CACHE_MARKS.test(text)) return { refusesCacheMarks: true };
  if (sent.stream_options && NO_STREAM_OPTIONS.test(text)) return { refusesStreamOptions: true };
  if (sent.stream && NO_STREAM.test(text)) return { refusesStream: true };
  return undefined;
}
