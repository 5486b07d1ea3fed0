import { linesThatFit, MOST_BYTES, withNotes } from "./output-limit.js";

/** Not a folder of the repository: `read` serves it from this conversation's memory. */
const FOLDER = "@results";
// A tool that has cut its own result adds notes after the limit.
const ROOM_FOR_NOTES = 1000;
const LONGEST_LINE = 5000;
const FULL_LINE = new RegExp(`[^\\n]{${LONGEST_LINE}}(?=[^\\n])`, "gu");

/** Keeps the results that were too long to send, so that the model can read the rest without a second call. */
export class LongResults {
  private readonly texts = new Map<string, string>();

  constructor(private readonly canRead: boolean) {}

  /** The text, or else its start and how to get the rest. */
  truncate(text: string): string {
    if (Buffer.byteLength(text) <= MOST_BYTES + ROOM_FOR_NOTES) return text;
    const lines = text.split("\n").flatMap(breakLongLine);
    const shown = linesThatFit(lines, lines.length);
    const path = `${FOLDER}/${this.texts.size + 1}`;
    if (this.canRead) this.texts.set(path, lines.join("\n"));
    const advice = this.canRead
      ? `For the rest, read ${path} with offset ${shown.length + 1}.`
      : "Call the tool with narrower arguments for the rest.";
    return withNotes(shown, `Lines 1 to ${shown.length} of ${lines.length}. ${advice}`);
  }

  get(path: string): string | undefined {
    return this.texts.get(path);
  }
}

/** `read` goes by lines, and JSON often has only one. */
function breakLongLine(line: string): string[] {
  return line.length > LONGEST_LINE ? line.replace(FULL_LINE, "$&\n").split("\n") : [line];
}
