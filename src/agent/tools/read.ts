import { z } from "zod";
import { FileError } from "../../core/errors.js";
import { plural, withoutBom } from "../../core/text.js";
import { readSkillFile } from "../skills.js";
import { linesThatFit, MOST_BYTES, withNotes } from "./output-limit.js";
import { builtInTool, type CallContext, CallError, pathArgument } from "./tool.js";

const MOST_LINES = 2000;
const LARGEST_FILE = 16 * 1024 * 1024;

export const read = builtInTool({
  name: "read",
  description: "Reads a text file. Paths are relative to the root. A long file comes in parts.",
  parameters: z.object({
    path: pathArgument,
    offset: z.number().min(0).optional().describe("The first line to read, counted from 1."),
    limit: z.number().min(1).optional().describe("How many lines to read."),
  }),
  readOnly: true,
  async run({ path, offset, limit }, context) {
    const text =
      context.longResults.get(path) ??
      readSkillFile(context.skills, path) ??
      (await readFileWithinLimit(path, context));
    const lines = linesOf(context.redact(text));
    if (lines.length === 0) return withNotes([], "The file is empty.");
    const first = Math.max(1, Math.floor(offset ?? 1));
    const firstLine = lines[first - 1];
    if (firstLine === undefined) throw new CallError(`${path} has only ${plural(lines.length, "line")}.`);

    const wholeLines = linesThatFit(lines.slice(first - 1), Math.min(limit ?? MOST_LINES, MOST_LINES));
    const shown = wholeLines.length > 0 ? wholeLines : [Buffer.from(firstLine).toString("utf8", 0, MOST_BYTES)];
    const last = first + shown.length - 1;
    return withNotes(
      shown.join("") === "" ? ["[Blank.]"] : shown,
      wholeLines.length === 0 && `Line ${first} is cut short. Use grep to see the text around a match further on.`,
      last < lines.length && `Lines ${first} to ${last} of ${lines.length}. Read on with offset ${last + 1}.`,
    );
  },
});

/** Reads a file, unless it is too large to hold in memory for a model's sake. */
export async function readFileWithinLimit(path: string, { files }: CallContext): Promise<string> {
  if (files.exists(path) && (await files.size(path)) > LARGEST_FILE) {
    throw new FileError(`${path} is over 16 MiB, which is too large to open.`);
  }
  return files.read(path);
}

/** The lines as the model sees them: the same whatever the line ends, and with no byte-order mark. */
export function linesOf(text: string): string[] {
  const lines = withoutBom(text).split(/\r?\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}
