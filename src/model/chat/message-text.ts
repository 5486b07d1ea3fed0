import { asRecords, asString, type JsonObject } from "../loose-json.js";

/** Reads a message, or a delta of one, whichever fields its server uses. */
export function textAndThinkingOf(message: JsonObject): { text: string; thinking: string } {
  const parts = asRecords(message.content);
  const textParts = parts.filter(({ type }) => type === "text");
  const thinkingParts = parts.flatMap(({ thinking }) => asRecords(thinking));
  return {
    text: asString(message.content) || joinText(textParts) || asString(message.refusal),
    // Only the first counts, since some servers send the same thinking under two of these names.
    thinking:
      asString(message.reasoning_content) ||
      asString(message.reasoning) ||
      joinText(asRecords(message.reasoning_details)) ||
      joinText(thinkingParts),
  };
}

function joinText(parts: JsonObject[]): string {
  return parts.map(({ text, summary }) => asString(text ?? summary)).join("");
}
