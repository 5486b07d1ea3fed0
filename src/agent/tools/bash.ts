import { z } from "zod";
import { LONGEST_TIMER } from "../../core/longest-timer.js";
import { MOST_BYTES, withNotes } from "./output-limit.js";
import { builtInTool, CallError } from "./tool.js";

const DEFAULT_SECONDS = 120;
// Linux starts no program with an argument of over 128 KiB.
const LONGEST_COMMAND = 100_000;

export const bash = builtInTool({
  name: "bash",
  description: "Runs a shell command in the root. What it changes becomes part of the fix.",
  parameters: z.object({
    command: z.string().min(1),
    timeout: z.number().min(0).optional().describe(`In seconds. Default: ${DEFAULT_SECONDS}.`),
  }),
  readOnly: false,
  async run({ command, timeout }, { files, redact, signal }) {
    if (command.includes("\0")) throw new CallError("a command cannot hold a NUL character.");
    if (Buffer.byteLength(command) > LONGEST_COMMAND) throw new CallError("the command is over 100 kB. Split it up.");
    const seconds = timeout || DEFAULT_SECONDS;
    const result = await files.bash(command, { timeout: Math.min(seconds * 1000, LONGEST_TIMER), signal });
    const output = Buffer.from(redact(result.output).trimEnd());
    const ending = result.exitCode === null ? "The command was killed." : `Exit code ${result.exitCode}.`;
    return withNotes(
      [output.subarray(-MOST_BYTES).toString()],
      output.length > MOST_BYTES && "This is only the end of the output. Pipe it through head or grep for the rest.",
      result.timedOut ? `Timed out after ${seconds} s. Give a larger timeout if it needs one.` : ending,
    );
  },
});
