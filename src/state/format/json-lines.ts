import { hash } from "../../core/hash.js";

// Lays JSON out so that a diff of it is short. Only white space is chosen here, and any other layout is read as well.

/** How many lines the members of a packed list share. */
const PACKED_LINES = 4;

/** JSON on one line, with the spaces that make it easy to read. */
export function onOneLine(value: unknown): string {
  // A line break within a string is escaped, so each of these is layout.
  return JSON.stringify(value, null, 1).replace(/\n */g, " ");
}

/** An array or an object that has these lines of members. `indent` is that of the line on which it opens. */
export function enclose([open, close]: "[]" | "{}", lines: readonly string[], indent = ""): string {
  const inner = lines.map((line) => `${indent}  ${line}`).join(",\n");
  return lines.length === 0 ? `${open}${close}` : `${open}\n${inner}\n${indent}${close}`;
}

/** Puts any number of members on a few lines. A key alone decides its line, so a change leaves the other lines alone. */
export function pack(members: readonly { key: string; json: string }[]): string[] {
  const lines = Array.from({ length: PACKED_LINES }, (): string[] => []);
  for (const { key, json } of members) lines[Number.parseInt(hash(key), 16) % PACKED_LINES]?.push(json);
  return lines.filter((line) => line.length > 0).map((line) => line.join(", "));
}

export type Members = { keys: string[]; values: unknown[] };

/**
 * The members of an object that has a line for each, a word for each value, and no escapes. Undefined for any other text.
 * `JSON.parse` takes four times as long to build an object of a hundred thousand keys, which would only be taken apart.
 */
export function plainMembersOf(text: string): Members | undefined {
  const opening = /^\{\r?\n/.exec(text)?.[0];
  if (!opening) return undefined;
  const line = / {2}"([^"\\\p{Cc}]*)": "(\w*)"(?:,\r?\n|(\r?\n\}\r?\n$))/uy;
  line.lastIndex = opening.length;
  const members: Members = { keys: [], values: [] };
  for (let found = line.exec(text); found; found = line.exec(text)) {
    members.keys.push(found[1] as string);
    members.values.push(found[2]);
    if (found[3] !== undefined) return members;
  }
  return undefined;
}
