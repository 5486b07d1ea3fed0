import { forLog } from "./escape.js";
import { type Paint, textBlock } from "./text-layout.js";

export type InitFile = { path: string; action: "created" | "added to" | "updated" | "kept" };

/** `what` is the command, or why there is none. `output` is what a failed one printed. */
export type TriedCommand = {
  tasks: string[];
  outcome: "passed" | "failed" | "left out" | "not tried";
  what: string;
  output?: string;
};

/** What `ai-tasks init --json` prints. `next` is what is left to do. */
export type InitResult = {
  ok: boolean;
  problems: string[];
  files: InitFile[];
  commands: TriedCommand[];
  next: string[];
};

const LABEL_WIDTH = 9;
const COLOURS = { passed: "green", failed: "red", "left out": "yellow", "not tried": "yellow" } as const;

export function renderInit({ files, commands, next }: InitResult, paint: Paint): string {
  const written = files.map(
    ({ path, action }) => `${paint(action === "kept" ? "dim" : "green", action.padEnd(LABEL_WIDTH))} ${forLog(path)}`,
  );
  const tried = commands.map((command) => renderCommand(command, paint));
  const steps = next.map((step, index) => `${index + 1}. ${forLog(step).replaceAll("\n", "\n   ")}`);
  return Object.entries({ Files: written, "The tasks' commands": tried, "Left to do": steps })
    .filter(([, lines]) => lines.length > 0)
    .map(([heading, lines]) => textBlock(paint("bold", heading), [lines]))
    .join("\n\n");
}

function renderCommand({ tasks, outcome, what, output }: TriedCommand, paint: Paint): string {
  const label = paint(COLOURS[outcome], outcome.padEnd(LABEL_WIDTH));
  const line = `${label} ${forLog(what)} ${paint("dim", `(${forLog(tasks.join(", "))})`)}`;
  return output ? `${line}\n${forLog(output).replace(/^(?=.)/gm, " ".repeat(LABEL_WIDTH + 1))}` : line;
}
