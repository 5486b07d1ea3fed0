import { isRecord } from "../../core/is-record.js";
import { asRecord, type JsonObject, parseJson } from "../../model/loose-json.js";

// Models often give the right result in the wrong wrapping, and asking again costs a request. Nothing here adds or drops
// a value, and what comes out must still fit the schema.

const ENVELOPES = ["arguments", "parameters", "input", "result", "output", "submit_result"];
const THINKING = /^\s*<think>[\s\S]*?<\/think>/;
const BLOCK = /^```\w*[ \t]*\n([\s\S]*?)\n```[ \t]*$|<tool_call>([\s\S]*?)<\/tool_call>/gm;

/** What the model most likely meant as the arguments of a tool with these `parameters`. */
export function unwrapped(input: unknown, parameters: JsonObject): unknown {
  const fields = asRecord(parameters.properties);
  const value = typeof input === "string" ? parseJson(input) : input;
  // An empty list is also what a model sends when it has no arguments to give, and must not pass for "no findings".
  if (Array.isArray(value)) return value.length > 0 ? inOnlyList(value, parameters) : value;
  if (!isRecord(value)) return input;
  const names = Object.keys(value);
  if (names.some((name) => Object.hasOwn(fields, name))) {
    return Object.fromEntries(names.map((name) => [name, asTypeOf(asRecord(fields[name]), value[name])]));
  }
  const [envelope = "", another] = names.filter((name) => name !== "name" || value.name !== "submit_result");
  const isEnvelope = Object.keys(fields).length > 0 && another === undefined && ENVELOPES.includes(envelope);
  return isEnvelope ? unwrapped(value[envelope], parameters) : value;
}

/** The JSON that a reply gives in place of a call: all of its text, or its one block. Undefined if there is none. */
export function resultInText(text: string): unknown {
  const said = text.replace(THINKING, "");
  const [only, another] = said.matchAll(BLOCK);
  const value = parseJson(said) ?? (only && !another ? parseJson(only[1] ?? only[2] ?? "") : undefined);
  return typeof value === "object" && value !== null ? value : undefined;
}

/** A bare list is the result's one required field, if that is a list. */
function inOnlyList(list: unknown[], { required, properties }: JsonObject): unknown {
  const [name, another] = Array.isArray(required) ? required : [];
  return another === undefined && asRecord(asRecord(properties)[name]).type === "array" ? { [name]: list } : list;
}

/** A list or an object may come as a string of JSON, and a list of one as its item. */
function asTypeOf({ type }: JsonObject, given: unknown): unknown {
  if (type !== "array" && type !== "object") return given;
  const value = (typeof given === "string" ? parseJson(given) : undefined) ?? given;
  return type === "array" && isRecord(value) ? [value] : value;
}
