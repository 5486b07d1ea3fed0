import { isRecord } from "../../core/is-record.js";
import { asRecord, asString, type JsonObject, parseJson } from "../loose-json.js";

/** A tool call, or one fragment of it, as a stream sends it. What has not arrived is "". */
export type PartialCall = {
  index: unknown;
  id: string;
  name: string;
  argumentsJson: string;
  /** The provider's own fields, which it needs back. */
  otherFields: JsonObject;
};

/** Adds one entry of a delta's `tool_calls` to the call that it continues, or starts a new call with it. */
export function addCallFragment(calls: PartialCall[], raw: JsonObject): void {
  const fragment = parseFragment(raw);
  let call = callContinuedBy(fragment, calls);
  if (!call) {
    call = { ...fragment, argumentsJson: "", otherFields: {} };
    calls.push(call);
  }
  call.id ||= fragment.id;
  call.name ||= fragment.name;
  // Some servers open a call with "{}", and then send its real arguments.
  if (call.argumentsJson === "{}" && fragment.argumentsJson.trim()) call.argumentsJson = "";
  call.argumentsJson += fragment.argumentsJson;
  for (const [name, value] of Object.entries(fragment.otherFields)) {
    if (value !== null) call.otherFields[name] = value;
  }
}

/** The call as a reply that is not streamed would hold it. */
export function toToolCall({ id, name, argumentsJson, otherFields }: PartialCall): JsonObject {
  return { ...otherFields, id, function: { name, arguments: argumentsJson } };
}

function parseFragment({ index, id, function: called, ...otherFields }: JsonObject): PartialCall {
  const { name, arguments: args } = asRecord(called);
  const argumentsJson = isRecord(args) ? JSON.stringify(args) : asString(args);
  return { index, id: asString(id), name: asString(name), argumentsJson, otherFields };
}

/** Neither index nor id is enough: servers give every call the index 0 or none, and leave ids out or repeat them. */
function callContinuedBy(fragment: PartialCall, calls: PartialCall[]): PartialCall | undefined {
  const hasSameId = ({ id }: PartialCall): boolean => id !== "" && id === fragment.id;
  const atSameIndex =
    typeof fragment.index === "number" ? calls.filter(({ index }) => index === fragment.index) : calls;
  const candidate = atSameIndex.findLast(hasSameId) ?? atSameIndex.at(-1);
  if (candidate) return startsAnotherCall(fragment, candidate) ? undefined : candidate;
  if (fragment.name) return undefined;
  // The index is new, but a fragment with no name is more likely to continue a call than to start one.
  return fragment.id ? calls.findLast(hasSameId) : calls.at(-1);
}

function startsAnotherCall(fragment: PartialCall, call: PartialCall): boolean {
  if (!fragment.name || !call.name) return false;
  if (fragment.name !== call.name) return true;
  if (fragment.id && call.id && fragment.id !== call.id) return true;
  // The name may come again with every fragment, so only a second set of arguments shows a second call.
  const opensArguments = fragment.argumentsJson.trimStart().startsWith("{");
  return opensArguments && call.argumentsJson !== "{}" && Boolean(parseJson(call.argumentsJson));
}
