import { appendFileSync, existsSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { formatSteps, parseSteps } from "../../state/format/journal.js";
import type { Step } from "../../state/step.js";

/** A local run's journal. */
export class JournalFile {
  steps: Step[] = [];
  /** The bytes that are whole lines. */
  private length = 0;
  private torn = false;

  constructor(private readonly path: string) {}

  get exists(): boolean {
    return existsSync(this.path);
  }

  load(): void {
    if (!this.exists) return;
    const bytes = readFileSync(this.path);
    this.steps = parseSteps(this.path, bytes.toString());
    this.length = bytes.lastIndexOf("\n") + 1;
    this.torn = this.length < bytes.length;
  }

  append(steps: readonly Step[]): void {
    for (const step of steps) this.steps.push(step);
    // A kill or a full disk may have left half a line, which the next must not run into.
    if (this.torn && this.exists) truncateSync(this.path, this.length);
    const bytes = Buffer.from(formatSteps(steps));
    this.torn = true;
    appendFileSync(this.path, bytes);
    [this.length, this.torn] = [this.length + bytes.length, false];
  }

  clear(): void {
    rmSync(this.path, { force: true });
    [this.steps, this.length, this.torn] = [[], 0, false];
  }
}
