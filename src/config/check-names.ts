import { nearest } from "../core/nearest.js";

/** Names become a directory of the state and a part of the report branch. */
export function problemWithName(name: string): string | undefined {
  if (/^\w[\w.-]*$/.test(name) && !/\.\.|\.$|\.lock$/i.test(name)) return undefined;
  return (
    `${JSON.stringify(name)} cannot be a name, since it becomes part of a git branch. Use letters, digits, ".", "_" ` +
    `and "-", with no "." or "-" first, no "..", and no "." or ".lock" last.`
  );
}

/** Ends a message about an unknown name. */
export function suggestChoices(word: string, known: readonly string[]): string {
  const meant = nearest(word, known);
  return `${meant ? `Did you mean "${meant}"? ` : ""}Choose from: ${known.join(", ")}.`;
}
