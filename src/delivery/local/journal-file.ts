import { appendFileSync, closeSync, existsSync, openSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { formatSteps, parseSteps } from "../../state/format/journal.js";
import type { Step } from "../../state/step.js";

/** A local run's journal. */
export class JournalFile {
  steps: Step[] = [];
  /** How many of the file's bytes are whole lines. */
  private intactBytes = 0;
  /** A kill or a full disk may have left half a line at the end, which the next must not run into. */
  private mayEndMidLine = false;

  /** Open from the first step on, since a run may append thousands in a second. */
  private descriptor?: number;

  constructor(private readonly path: string) {}

  get exists(): boolean {
    return existsSync(this.path);
  }

  load(): void {
    if (!this.exists) return;
    const bytes = readFileSync(this.path);
    this.steps = parseSteps(this.path, bytes.toString());
    this.intactBytes = bytes.lastIndexOf("\n") + 1;
    this.mayEndMidLine = this.intactBytes < bytes.length;
  }

  append(steps: readonly Step[]): void {
    for (const step of steps) this.steps.push(step);
    if (this.mayEndMidLine && this.exists) truncateSync(this.path, this.intactBytes);
    const bytes = Buffer.from(formatSteps(steps));
    this.mayEndMidLine = true;
    this.descriptor ??= openSync(this.path, "a");
    appendFileSync(this.descriptor, bytes);
    this.mayEndMidLine = false;
    this.intactBytes += bytes.length;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  clear(): void {
    this.close();
    rmSync(this.path, { force: true });
    this.steps = [];
    this.intactBytes = 0;
    this.mayEndMidLine = false;
  }
}
