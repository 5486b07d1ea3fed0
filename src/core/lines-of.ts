import { withoutBom } from "./text.js";

/** The lines as the model sees them: the same whatever the line ends, and with no byte-order mark. */
export function linesOf(text: string): string[] {
  const lines = withoutBom(text).split(/\r?\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}
