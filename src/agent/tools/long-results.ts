import { fitting, MOST_BYTES, withNotes } from "./output-limit.js";

/** Not a folder of the repository: `read` serves it from this conversation's memory. */
const FOLDER = "@results";
// Room for the notes of a tool that has bounded its own result.
const NOTES = 1000;
const LINE = /[^\n]{5000}(?=[^\n])/gu;

/** Keeps the results that were too long to send, so that the model can read the rest without a second call. */
export class LongResults {
  private readonly texts = new Map<string, string>();

  constructor(private readonly canRead: boolean) {}

  /** The text, or else its start and how to get the rest. */
  bound(text: string): string {
    if (Buffer.byteLength(text) <= MOST_BYTES + NOTES) return text;
    // `read` goes by lines, and JSON often has only one.
    const lines = text
      .split("\n")
      .flatMap((line) => (line.length > 5000 ? line.replace(LINE, "$&\n").split("\n") : line));
    const shown = fitting(lines, lines.length);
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
