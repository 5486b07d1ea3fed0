import type { Activity, ProgressEvent } from "../core/run-result.js";
import { collapse, shorten } from "../core/text.js";
import type { Usage } from "../core/usage.js";
import { forLog } from "../report/escape.js";
import { labelOf, logLineFor, usageFigures } from "../report/result-figures.js";
import { type Paint, unpainted } from "../report/text-layout.js";
import { painterFor } from "./terminal.js";

export type Progress = { show(event: ProgressEvent): void; log(text: string): void; end(): void };

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const BAR_WIDTH = 20;
const UNITS_SHOWN = 4;

/** Live progress on a terminal, and plain lines in a pipe. */
export async function startProgress(stream: NodeJS.WriteStream): Promise<Progress> {
  if (!stream.isTTY || process.env.TERM === "dumb" || process.env.CI) {
    return lineProgress((text) => stream.write(`${text}\n`));
  }
  const { createLogUpdate } = await import("log-update");
  const update = createLogUpdate(stream, { showCursor: true });
  const paint = painterFor(stream);
  const tasks = new Map<string, RunningTask>();
  let wrote = false;
  const lines = lineProgress((text) => {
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

function lineProgress(write: (text: string) => void, paint = unpainted): Progress {
  return {
    log: (text) => write(forLog(text)),
    show(event) {
      const line = logLineFor(event);
      if (line !== undefined) write(`${paint("dim", `${forLog(labelOf(event))}:`)} ${forLog(line)}`);
    },
    end() {},
  };
}

type RunningTask = {
  /** How many units this run takes. Absent until they are selected. */
  taken?: number;
  done: Set<string>;
  usage?: Usage;
  active: Map<string, { activity: Activity; doing?: string }>;
};

function track(tasks: Map<string, RunningTask>, event: ProgressEvent): void {
  const label = labelOf(event);
  const task: RunningTask = tasks.get(label) ?? { done: new Set(), active: new Map() };
  tasks.set(label, task);
  switch (event.kind) {
    case "selected":
      task.taken = event.taken;
      break;
    case "usage":
      task.usage = event.usage;
      break;
    case "activity":
      // A finished unit may be judged again at the end of a run, and no event says when that is over.
      if (!task.done.has(event.unit)) task.active.set(event.unit, { activity: event.activity });
      break;
    case "doing": {
      const unit = task.active.get(event.unit ?? "");
      if (unit) unit.doing = event.doing;
      break;
    }
    case "unit":
      task.active.delete(event.unit);
      task.done.add(event.unit);
      break;
    case "finished":
      tasks.delete(label);
      break;
  }
}

function rowsFor(heading: string, task: RunningTask, paint: Paint, columns: number): string[] {
  const { usage, active } = task;
  if (task.taken === undefined) return [`${heading} ${paint("dim", "looking for what changed")}`];
  const done = task.done.size;
  // In a work list, finishing one unit can make another due.
  const total = Math.max(task.taken, done + active.size);
  if (done >= total) return [`${heading} ${paint("dim", "finishing")}`];

  const filled = Math.round((BAR_WIDTH * done) / total);
  const bar = paint("green", "━".repeat(filled)) + paint("dim", "─".repeat(BAR_WIDTH - filled));
  const rows = [`${heading} ${bar} ${done}/${total} ${paint("dim", usage ? usageFigures(usage) : "")}`];
  for (const [unit, { activity, doing }] of [...active].slice(0, UNITS_SHOWN)) {
    const text = forLog(collapse(doing ? `${unit} · ${doing}` : unit));
    rows.push(`  ${paint("dim", activity.padEnd(9))} ${shorten(text, Math.max(20, columns - 14))}`);
  }
  if (active.size > UNITS_SHOWN) rows.push(paint("dim", `  and ${active.size - UNITS_SHOWN} more`));
  return rows;
}
