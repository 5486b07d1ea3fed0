import { isDeepStrictEqual } from "node:util";
import { parse } from "smol-toml";
import { appendLines, insert, insertBelow } from "./splice.js";

/**
 * Adds strings to the front of the list at a path, or of a text there that has commas between its items. `isText` says
 * which of the two to make. The parser gives no positions, so each likely place is tried until the file reads as it
 * should. Undefined if none does.
 */
export function addToTomlList(text: string, path: string[], items: string[], isText: boolean): string | undefined {
  const wanted = dataOf(text);
  const key = path.at(-1);
  if (!wanted || key === undefined) return undefined;
  let table = wanted;
  for (const name of path.slice(0, -1)) {
    table[name] ??= {};
    table = Object(table[name]);
  }
  const old = table[key];
  const all = [...items, old ?? []].flat();
  table[key] = typeof old === "string" || (old === undefined && isText) ? all.join(",") : all;
  return candidates(text, path, items, isText).find((edited) => isDeepStrictEqual(dataOf(edited), wanted));
}

function candidates(text: string, path: string[], items: string[], isText: boolean): string[] {
  const quoted = items.map((item) => JSON.stringify(item));
  const list = isText ? JSON.stringify(items.join(",")) : `[${quoted.join(", ")}]`;
  const values = text.matchAll(new RegExp(`${path.at(-1)}["']?[ \\t]*=[ \\t]*(\\[|["']{3}|["'])`, "g"));
  const inValues = [...values].map(({ 0: opening, 1: mark, index }) => {
    const at = index + opening.length;
    if (mark !== "[") return insert(text, at, `${items.join(",")},`);
    const indent = /^[ \t]*(?:#.*)?\r?\n([ \t]*)/.exec(text.slice(at))?.[1];
    if (indent !== undefined) return insertBelow(text, at, quoted.map((item) => `${indent}${item},`).join("\n"));
    const padding = text[at] === " " ? " " : "";
    return insert(
      text,
      at,
      text[at] === "]" ? quoted.join(", ") : `${padding}${quoted.join(", ")},${padding ? "" : " "}`,
    );
  });
  const belowHeaders = [...text.matchAll(/^[ \t]*\[[\w. "-]+\]/gm)].flatMap(({ index }) =>
    [1, 2].map((keys) => insertBelow(text, index, `${path.slice(-keys).join(".")} = ${list}`)),
  );
  const header = path.length > 1 ? `${text.trim() === "" ? "" : "\n"}[${path.slice(0, -1).join(".")}]\n` : "";
  return [...inValues, ...belowHeaders, appendLines(text, `${header}${path.at(-1)} = ${list}`)];
}

/** As plain objects, which can be compared with those that we add. */
function dataOf(text: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(JSON.stringify(parse(text)));
  } catch {
    return undefined;
  }
}
