import { forLog } from "./escape.js";
import { type Paint, textBlock } from "./text-layout.js";

export type InitFile = { path: string; action: "created" | "added to" | "kept" };

/** What `ai-tasks init --json` prints. `next` is what is left to do. */
export type InitResult = { ok: boolean; problems: string[]; files: InitFile[]; next: string[] };

export function renderInit({ files, next }: InitResult, paint: Paint): string {
  const written = files.map(
    ({ path, action }) => `${paint(action === "kept" ? "dim" : "green", action.padEnd(9))} ${forLog(path)}`,
  );
  const steps = next.map((step, index) => `${index + 1}. ${forLog(step).replaceAll("\n", "\n   ")}`);
  return `${textBlock(paint("bold", "Files"), [written])}\n\n${textBlock(paint("bold", "Left to do"), [steps])}`;
}
