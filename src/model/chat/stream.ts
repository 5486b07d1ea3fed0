import { type Assembly, type Delta, isRecord, parseJson, recordsIn, stringIn } from "../protocol.js";

type Fields = Record<string, unknown>;
type Call = { index: unknown; id: string; name: string; json: string; extra: Fields };

// Other plain values of a delta are labels of the chunk, such as `role` or `channel`, and no part of the message.
const TEXT_FIELD = /^(?:content|refusal)$|reasoning|thinking|signature/;

/** The text and the thinking in a message, or in a delta of one. */
export function wordsOf(message: Fields): { text: string; thinking: string } {
  const joined = (parts: Fields[]): string => parts.map(({ text, summary }) => stringIn(text ?? summary)).join("");
  const parts = recordsIn(message.content);
  return {
    text: stringIn(message.content) || joined(parts.filter(({ type }) => type === "text")) || stringIn(message.refusal),
    // Some servers send the same thinking under two of these names.
    thinking:
      stringIn(message.reasoning_content) ||
      stringIn(message.reasoning) ||
      joined(recordsIn(message.reasoning_details)) ||
      joined(parts.flatMap(({ thinking }) => recordsIn(thinking))),
  };
}

export function chatAssembly(onDelta: (delta: Delta) => void): Assembly {
  const message: Fields = { content: null };
  const calls: Call[] = [];
  let choice: Fields | undefined;
  let usage: unknown;
  let writing = false;

  function addDelta({ tool_calls: pieces, ...fields }: Fields): void {
    for (const [name, value] of Object.entries(fields)) {
      if (typeof value === "object" || TEXT_FIELD.test(name)) extend(message, name, value);
    }
    for (const piece of recordsIn(pieces)) addPiece(calls, piece);
    const { text, thinking } = wordsOf(fields);
    if (thinking) onDelta({ kind: "thinkingDelta", text: thinking });
    if (text) onDelta({ kind: "textDelta", text });
    writing ||= text !== "" || calls.length > 0;
  }

  return {
    add(chunk) {
      const [part] = recordsIn(chunk.choices);
      usage = chunk.usage ?? part?.usage ?? (isRecord(chunk.x_groq) ? chunk.x_groq.usage : undefined) ?? usage;
      if (!part) return;
      // A gateway may pass a whole reply on as one event, and some servers repeat the whole at the end.
      const delta = part.delta ?? (writing ? undefined : part.message);
      if (isRecord(delta)) addDelta(delta);
      choice = { finish_reason: part.finish_reason || choice?.finish_reason, error: part.error ?? choice?.error };
    },
    body() {
      const made = calls.map(({ id, name, json, extra }) => ({ ...extra, id, function: { name, arguments: json } }));
      return { choices: choice ? [{ ...choice, message: { ...message, tool_calls: made } }] : [], usage };
    },
    stage() {
      if (choice?.error) return "ended";
      // Some servers give a finish reason with each of several calls, so it does not end the reading.
      return choice?.finish_reason ? "finished" : writing ? "writing" : "thinking";
    },
  };
}

function addPiece(calls: Call[], { index, id: givenId, function: given, ...extra }: Fields): void {
  const { name: givenName, arguments: args }: Fields = isRecord(given) ? given : {};
  const piece = { index, id: stringIn(givenId), name: stringIn(givenName) };
  const json = isRecord(args) ? JSON.stringify(args) : stringIn(args);
  let call = continued(calls, piece, json);
  if (!call) {
    call = { ...piece, json: "", extra: {} };
    calls.push(call);
  }
  call.id ||= piece.id;
  call.name ||= piece.name;
  // Some servers open a call with "{}", and then send its real arguments.
  call.json = call.json === "{}" && json.trim() ? json : call.json + json;
  for (const [name, value] of Object.entries(extra)) if (value !== null) call.extra[name] = value;
}

/** The call that a piece belongs to. Servers give every call the index 0 or none, and leave ids out or repeat them. */
function continued(calls: Call[], piece: Pick<Call, "index" | "id" | "name">, json: string): Call | undefined {
  const atIndex = calls.filter(({ index }) => typeof piece.index !== "number" || index === piece.index);
  const call = atIndex.findLast(({ id }) => piece.id !== "" && id === piece.id) ?? atIndex.at(-1);
  if (!piece.name) return call ?? (piece.id ? calls.findLast(({ id }) => id === piece.id) : calls.at(-1));
  if (!call?.name) return call;
  if (piece.name !== call.name || (piece.id && call.id && piece.id !== call.id)) return undefined;
  // The name may come again with every piece, so only a second set of arguments shows a second call.
  return json.trimStart().startsWith("{") && call.json !== "{}" && parseJson(call.json) ? undefined : call;
}

/** Adds a delta's field to what has come of it: text is appended, and so are the parts of a list. */
function extend(target: Fields, name: string, value: unknown): void {
  const had = target[name];
  if (value === null || value === undefined) return;
  if (Array.isArray(value) || (Array.isArray(had) && typeof value === "string")) {
    const parts = partsOf(had);
    for (const part of partsOf(value)) addPart(parts, part);
    if (parts.length > 0) target[name] = parts;
  } else if (typeof value === "string") target[name] = stringIn(had) + value;
  else target[name] = isRecord(had) && isRecord(value) ? { ...had, ...value } : value;
}

// Mistral's content changes between a list of parts and plain text within one reply.
function partsOf(value: unknown): Fields[] {
  return typeof value === "string" && value !== "" ? [{ type: "text", text: value }] : recordsIn(value);
}

/** Joins the fragments of one block. A signature is for the whole block, and is refused with a piece of it. */
function addPart(parts: Fields[], part: Fields): void {
  const last = parts.at(-1);
  const joins = /^(?:text|thinking|reasoning\.(?:text|summary))$/.test(stringIn(part.type));
  if (!last || !joins || last.type !== part.type || last.index !== part.index || last.signature) {
    parts.push({ ...part });
    return;
  }
  for (const [name, value] of Object.entries(part)) {
    if (name === "text" || name === "summary" || name === "thinking") extend(last, name, value);
    else last[name] = value || (last[name] ?? value);
  }
}
