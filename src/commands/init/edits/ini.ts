import { appendLines, insert, insertBelow } from "./splice.js";

/** Adds items to the front of a value that has commas between them. */
export function addToIniList(text: string, section: string, key: string, items: string[]): string {
  const line = `${key} = ${items.join(",")}`;
  const found = new RegExp(`^\\[${section}\\][\\s\\S]*?(?=^\\[|(?![\\s\\S]))`, "m").exec(text);
  if (!found) return appendLines(text, `[${section}]\n${line}`);
  // The keys of a section may all be indented, and a line that is indented further goes on with the one before it.
  const indent = /\n([ \t]*)[^\s#;]/.exec(found[0])?.[1] ?? "";
  const value = new RegExp(`^${indent}${key}[ \\t]*[=:][ \\t]*`, "im").exec(found[0]);
  if (!value) return insertBelow(text, found.index, indent + line);
  return insert(text, found.index + value.index + value[0].length, `${items.join(",")},`);
}
