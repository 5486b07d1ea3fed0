import type { Activity, ProgressEvent } from "../core/run-result.js";
import { collapse, shorten } from "../core/text.js";
import type { Usage } from "../core/usage.js";
import { forLog } from "../report/escape.js";
import { labelOf, lineFor, usageFigures } from "../report/result-figures.js";
import { type Paint, unpainted } from "../report/text-layout.js";
import { painterFor } from "./terminal.js";

export type Progress = { show(event: ProgressEvent): void; log(text: string): void; end(): void };

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const BAR = 20;
const UNITS_SHOWN = 4;

/** Live progress on a terminal, and plain lines in a pipe. */
export async function startProgress(stream: NodeJS.WriteStream): Promise<Progress> {
  if (!stream.isTTY || process.env.TERM === "dumb" || process.env.CI)
    return withLines((text) => stream.write(`${text}\n`));
  const update = (await import("log-update")).createLogUpdate(stream, { showCursor: true });
  const paint = painterFor(stream);
  const tasks = new Map<string, Running>();
  let wrote = false;
  const lines = withLines((text) => {
    wrote = true;
    update.persist(text);
  }, paint);
  let frame = 0;
  const draw = (): void => {
    const spinner = paint("cyan", SPINNER[frame++ % SPINNER.length] ?? "");
    const rows = [...tasks].flatMap(([label, task]) =>
      rowsFor(`${spinner} ${paint("bold", forLog(label))}`, task, paint, stream.columns || 80),
    );
    if (rows.length > 0) update(rows.join("\n"));
    else update.clear();
  };
  const timer = setInterval(draw, 80).unref();
  return {
    log: lines.log,
    show(event) {
      // The bar says how many units are due.
      if (event.kind !== "selected") lines.show(event);
      track(tasks, event);
    },
    end() {
      clearInterval(timer);
      update.clear();
      update.done();
      if (wrote) stream.write("\n");
    },
  };
}

function withLines(write: (text: string) => void, paint = unpainted): Progress {
  return {
    log: (text) => write(forLog(text)),
    show(event) {
      const line = lineFor(event);
      if (line !== undefined) write(`${paint("dim", `${forLog(labelOf(event))}:`)} ${forLog(line)}`);
    },
    end() {},
  };
}

type Running = {
  taken?: number;
  done: Set<string>;
  usage?: Usage;
  active: Map<string, { activity: Activity; doing?: string }>;
};

function track(tasks: Map<string, Running>, event: ProgressEvent): void {
  const label = labelOf(event);
  const task: Running = tasks.get(label) ?? { done: new Set(), active: new Map() };
  tasks.set(label, task);
  if (event.kind === "selected") task.taken = event.taken;
  else if (event.kind === "usage") task.usage = event.usage;
  else if (event.kind === "activity") {
    // A unit that is judged once more at the end of a run may never be heard of again.
    if (!task.done.has(event.unit)) task.active.set(event.unit, { activity: event.activity });
  } else if (event.kind === "doing") Object.assign(task.active.get(event.unit ?? "") ?? {}, { doing: event.doing });
  else if (event.kind === "finished") tasks.delete(label);
  else if (event.kind === "unit") {
    task.active.delete(event.unit);
    task.done.add(event.unit);
  }
}

function rowsFor(heading: string, task: Running, paint: Paint, columns: number): string[] {
  const { usage, active } = task;
  if (task.taken === undefined) return [`${heading} ${paint("dim", "looking for what changed")}`];
  // In a work list, finishing one unit can make another due.
  const [done, taken] = [task.done.size, Math.max(task.taken, task.done.size + active.size)];
  if (done >= taken) return [`${heading} ${paint("dim", "finishing")}`];
  const filled = Math.round((BAR * done) / taken);
  const bar = paint("green", "━".repeat(filled)) + paint("dim", "─".repeat(BAR - filled));
  const units = [...active]
    .slice(0, UNITS_SHOWN)
    .map(
      ([unit, { activity, doing }]) =>
        `  ${paint("dim", activity.padEnd(9))} ${shorten(forLog(collapse(doing ? `${unit} · ${doing}` : unit)), Math.max(20, columns - 14))}`,
    );
  if (active.size > UNITS_SHOWN) units.push(paint("dim", `  and ${active.size - UNITS_SHOWN} more`));
  return [`${heading} ${bar} ${done}/${taken} ${paint("dim", usage ? usageFigures(usage) : "")}`, ...units];
}
