import { z } from "zod";
import { FileError } from "../../core/errors.js";
import { linesOf } from "../../core/lines-of.js";
import { plural } from "../../core/text.js";
import { readSkillFile } from "../skills.js";
import { linesThatFit, MOST_BYTES, withNotes } from "./output-limit.js";
import { builtInTool, type CallContext, CallError, pathArgument } from "./tool.js";

const MOST_LINES = 2000;
const LARGEST_FILE = 16 * 1024 * 1024;

export const read = builtInTool({
  name: "read",
  description:
    "Reads a text file. Paths are relative to the root. A long file comes in parts. " +
    "Each line starts with its number and a tab, which are not part of the text.",
  parameters: z.object({
    path: pathArgument,
    offset: z.number().min(0).optional().describe("The first line to read, counted from 1."),
    limit: z.number().min(1).optional().describe("How many lines to read."),
  }),
  readOnly: true,
  async run({ path, offset, limit }, context) {
    const fromMemory = context.longResults.get(path) ?? readSkillFile(context.skills, path);
    const text = fromMemory ?? (await peekWithinLimit(path, context));
    const redacted = context.redact(text);
    const lines = linesOf(redacted);
    const first = Math.max(1, Math.floor(offset ?? 1));
    const wanted = lines
      .slice(first - 1, first - 1 + Math.min(limit ?? MOST_LINES, MOST_LINES))
      .map((line, index) => `${first + index}\t${line}`);
    const wholeLines = linesThatFit(wanted, MOST_LINES);
    const shown = wholeLines.length > 0 ? wholeLines : wanted.slice(0, 1).map(cutShort);
    const last = first + shown.length - 1;

    if (fromMemory === undefined) {
      const isPart = shown.length > 0 && shown.length < lines.length && !hasLostLines(text, redacted);
      if (isPart) context.files.noteSeen(path, [first, last]);
      else await context.files.read(path);
    }
    if (lines.length === 0) return withNotes([], "The file is empty.");
    if (shown.length === 0) throw new CallError(`${path} has only ${plural(lines.length, "line")}.`);
    return withNotes(
      shown,
      wholeLines.length === 0 && `Line ${first} is cut short. Use grep to see the text around a match further on.`,
      last < lines.length && `Lines ${first} to ${last} of ${lines.length}. Read on with offset ${last + 1}.`,
    );
  },
});

function cutShort(line: string): string {
  return Buffer.from(line).toString("utf8", 0, MOST_BYTES);
}

/** Reads a file, which makes all of it evidence, unless it is too large to hold in memory for a model's sake. */
export async function readFileWithinLimit(path: string, context: CallContext): Promise<string> {
  await peekWithinLimit(path, context);
  return context.files.read(path);
}

/** Makes nothing evidence, unless the file cannot be opened: the model then learns something of it too. */
export async function peekWithinLimit(path: string, { files }: CallContext): Promise<string> {
  try {
    if ((await files.size(path)) <= LARGEST_FILE) return await files.peek(path);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    // This fails in the same way, and notes why.
    return files.read(path);
  }
  // Asking makes it evidence that the file is there.
  files.exists(path);
  throw new FileError(`${path} is over 16 MiB, which is too large to open.`);
}

/** Whether redacting took line ends out, as a secret of several lines does. Line numbers are then not the file's own. */
export function hasLostLines(text: string, redacted: string): boolean {
  return redacted !== text && linesOf(redacted).length !== linesOf(text).length;
}
